package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.internal.log.Verification;
import dev.tsubu.drip.internal.log.Verifier;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip verify}. */
@Command(
        name = "verify",
        description =
                "Checks every record of a Drip's directory that is not open, lists all damage, and changes nothing.",
        footer = """

                Examples:
                  tsubu drip verify data
                  tsubu drip backup drip+http://localhost:7370 copy && tsubu drip verify copy""")
final class VerifyCommand implements Action {
    @Parameters(paramLabel = "DIRECTORY", description = "The Drip's directory.")
    String place = "";

    @Override
    public Exit run(Console console) {
        Path directory = DripFiles.existing(
                place, "Only a directory can be verified. Back a served Drip up, and verify the backup");
        Verification found;
        try {
            found = Verifier.verify(directory);
        } catch (DripCorruptException e) {
            Verifier.listDamage(directory, damage -> console.print(DripFiles.describe(damage)));
            throw e;
        }
        console.print("Sound: " + Counts.entries(found.entries()) + " in " + Counts.number(found.bytes())
                + " bytes; newest key " + found.newestKey() + ", horizon " + found.horizon());
        if (found.tornBytes() > 0) {
            console.print("A crash left " + Counts.number(found.tornBytes())
                    + " bytes of an unfinished write, which the next open drops.");
        }
        return Exit.OK;
    }
}
