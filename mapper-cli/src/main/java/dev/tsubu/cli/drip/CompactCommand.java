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
import dev.tsubu.driver.drip.internal.Keep;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip compact}. */
@Command(
        name = "compact",
        description = {
            "Erases old history from a Drip now, also while it is served. With keep=30d in its URI, a mapper or"
                    + " 'serve' does this by itself.",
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
        Duration age = Keep.parseAge(keep, "--keep");
        CompactionRule rule = Keep.rule(Clock.systemUTC()).or(plainRule());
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
