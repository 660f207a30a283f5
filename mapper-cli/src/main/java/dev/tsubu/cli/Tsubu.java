package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tsubu.cli.command.CopyCommand;
import dev.tsubu.cli.command.ExportCommand;
import dev.tsubu.cli.command.GetCommand;
import dev.tsubu.cli.command.ImportCommand;
import dev.tsubu.cli.command.SizeCommand;
import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.Secrets;
import dev.tsubu.cli.drip.DripCommands;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tsubu} command. */
@Command(
        name = "tsubu",
        description = "Shows, exports, imports, measures and copies Tsubu's tables, and looks after a Drip.",
        synopsisSubcommandLabel = "COMMAND",
        footer = """

                URI is the one that your application opens, with its namespace. Quote it.
                To keep its password out of ps, name a variable: 'redis://:$${PASSWORD}@host'.
                MODEL is the table's name in keys: its realName, else its class in snake case.

                Examples:
                  tsubu get redis://localhost user 42 --schema tsubu.lock
                  tsubu export 'redis://localhost?namespace=shop/' user --output user.jsonl
                  tsubu copy drip:data redis://localhost user order
                  tsubu import --help

                Exit codes:
                  0 done             3 input refused         6 stored data is damaged
                  1 nothing found    4 store or disk failed  70 a fault in tsubu
                  2 wrong command    5 done only in part     141 the output was closed""")
public final class Tsubu {
    private static final Set<String> URI_LABELS = Set.of("URI", "FROM", "TO", "DRIP");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Tsubu() {}

    /** Runs a command, and ends the JVM with its exit code. */
    public static void main(String[] arguments) {
        // Not System.out, which hides a closed pipe and a full disk.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.exit(run(List.of(arguments), System.in, out, System.err, System.getenv(), Clock.systemUTC()));
    }

    static int run(
            List<String> arguments,
            InputStream in,
            OutputStream out,
            OutputStream err,
            Map<String, String> variables,
            Clock clock) {
        Console console =
                new Console(in, out, new PrintWriter(err, true, UTF_8), variables, clock, new Secrets(arguments));
        try {
            Exit exit = dispatch(arguments, console);
            console.flush();
            return exit.code;
        } catch (ParameterException e) {
            return misused(e, console).code;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return failed(e, console).code;
        }
    }

    private static Exit dispatch(List<String> arguments, Console console) throws IOException {
        CommandLine root = new CommandLine(new Tsubu())
                .addSubcommand(new GetCommand())
                .addSubcommand(new ExportCommand())
                .addSubcommand(new ImportCommand())
                .addSubcommand(new SizeCommand())
                .addSubcommand(new CopyCommand())
                .addSubcommand(new DripCommands())
                // A key may start with @.
                .setExpandAtFiles(false);
        List<CommandLine> path =
                root.parseArgs(arguments.toArray(String[]::new)).asCommandLineList();
        CommandLine last = path.get(path.size() - 1);
        if (root.isVersionHelpRequested()) {
            console.print("tsubu " + Tsubu.class.getPackage().getImplementationVersion());
        } else if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            console.print(usageOf(last));
        } else if (last.getCommand() instanceof Action action) {
            fillInUris(last, console);
            return action.run(console);
        } else {
            console.note(usageOf(last));
            return Exit.USAGE;
        }
        return Exit.OK;
    }

    private static void fillInUris(CommandLine command, Console console) {
        for (PositionalParamSpec parameter : command.getCommandSpec().positionalParameters()) {
            if (URI_LABELS.contains(parameter.paramLabel())) {
                parameter.setValue(console.fillIn(parameter.getValue()));
            }
        }
    }

    private static String usageOf(CommandLine command) {
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF).lines().collect(joining("\n"));
    }

    private static Exit misused(ParameterException e, Console console) {
        CommandLine command = e.getCommandLine();
        console.note("tsubu: " + e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            console.note("Did you mean " + unmatched.getSuggestions().get(0) + "?");
        }
        console.note("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return Exit.USAGE;
    }

    private static Exit failed(Throwable thrown, Console console) {
        Failure failure = Failure.of(thrown);
        if (failure == null) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            console.note("tsubu: this is a fault in tsubu itself.\n" + trace);
            return Exit.BUG;
        }
        if (failure.exit() != Exit.PIPE_CLOSED) {
            try {
                console.flush();
            } catch (Failure alsoTheOutput) {
                // The first failure is the one to tell.
            }
            console.note("tsubu: " + failure.getMessage());
        }
        return failure.exit();
    }
}
