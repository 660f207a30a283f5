package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.drip.internal.log.Salvage;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip salvage}. */
@Command(
        name = "salvage",
        description = {
            "Copies every intact entry of a damaged Drip into a new directory.",
            "",
            "It lists the damaged ranges, never changes FROM, and exits with 5 if anything was lost.",
            ""
        },
        footer = """

                Examples:
                  tsubu drip salvage data salvaged""")
final class SalvageCommand implements Action {
    @Parameters(index = "0", paramLabel = "FROM", description = "A Drip's directory that is not open.")
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "A new directory.")
    String to = "";

    @Override
    public Exit run(Console console) throws IOException {
        Path source = DripFiles.existing(
                from, "Only a directory can be salvaged. Stop its server, and give the directory as FROM");
        NewDirectory target = NewDirectory.at(
                DripFiles.directory(to, "TO must be a directory. Salvage into one, and back that up to the server"));
        if (target.isInside(source)) {
            throw new Failure(Exit.REFUSED, "TO must not be inside FROM, which is never changed");
        }
        Salvage.Result result = target.fill(
                partial -> Salvage.run(source, partial, damage -> console.print(DripFiles.describe(damage))));
        if (result.tornBytes() > 0) {
            console.print("Left out " + Counts.number(result.tornBytes())
                    + " bytes of a write that a crash left unfinished.");
        }
        String copied = "Copied " + Counts.entries(result.entries());
        if (result.damagedRanges() == 0) {
            console.print(copied + "; nothing was lost");
            return Exit.OK;
        }
        console.print(copied + ", and passed over "
                + Counts.count(result.damagedRanges(), "damaged range", "damaged ranges"));
        console.flush();
        console.note(
                "Warning: where its newest entry was lost, a row may have gone back to an older state or be missing,"
                        + " and a deleted row or a completed tuple may be back. Call rebuildIndexes() on tables with indexes.");
        return Exit.INCOMPLETE;
    }
}
