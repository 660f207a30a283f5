package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.drip.CompactionResult;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.tuplespace.TupleSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip compact}. */
@Command(
        name = "compact",
        description = {
            "Erases old history from a Drip, also while it is served.",
            "",
            "It drops superseded, deleted and expired rows and index entries, and completed tuples. Live rows and"
                    + " tuples stay, however old. So do your own entries, unless --plain says otherwise.",
            ""
        },
        footer = """

                Examples:
                  tsubu drip compact data --keep 30d
                  tsubu drip compact drip+http://localhost:7370 --keep 12h --plain superseded""")
final class CompactCommand implements Action {
    private static final Pattern AGE = Pattern.compile("(\\d{1,9})([smhd])|0");

    @Parameters(paramLabel = "DRIP", description = DripCommands.DRIP)
    String place = "";

    @Option(
            names = "--keep",
            required = true,
            paramLabel = "AGE",
            description = "Touch nothing younger than this: 30d, 12h, 15m (minutes), 30s or 0.")
    String keep = "";

    @Option(
            names = "--plain",
            paramLabel = "WHICH",
            description =
                    "Also drop old entries of your own: 'superseded' (each of their tags has a newer entry) or 'all'.")
    @Nullable
    String plain;

    @Override
    public Exit run(Console console) throws IOException {
        Duration age = age();
        CompactionRule rule =
                DripTables.compactionRule().or(TupleSpace.compactionRule()).or(plainRule());
        try (Drip drip = DripPlace.openExisting(place)) {
            long before = age.isZero()
                    ? Drip.END
                    : TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis() - age.toMillis());
            CompactionResult result = drip.compact(before, rule);
            console.print("Dropped " + Counts.entries(result.dropped()) + " and kept " + Counts.number(result.kept())
                    + " of those older than " + keep + "; horizon " + result.horizon());
        }
        return Exit.OK;
    }

    private Duration age() {
        Matcher age = AGE.matcher(keep);
        if (!age.matches()) {
            throw new Failure(Exit.USAGE, "--keep takes a number and d, h, m or s, such as 30d; not '" + keep + "'");
        }
        return age.group(1) == null
                ? Duration.ZERO
                : Duration.parse((age.group(2).equals("d") ? "P" : "PT") + keep);
    }

    private CompactionRule plainRule() {
        CompactionRule chosen = plain == null
                ? candidate -> false
                : switch (plain) {
                    case "superseded" -> CompactionRule.superseded();
                    case "all" -> CompactionRule.everything();
                    default ->
                        throw new Failure(Exit.USAGE, "--plain takes 'superseded' or 'all', not '" + plain + "'");
                };
        return candidate ->
                candidate.entry().tags().stream().noneMatch(tag -> tag.startsWith("tsubu.")) && chosen.drops(candidate);
    }
}
