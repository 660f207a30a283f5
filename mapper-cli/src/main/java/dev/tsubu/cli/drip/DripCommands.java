package dev.tsubu.cli.drip;

import picocli.CommandLine.Command;

/** {@code tsubu drip}, which only groups its commands. */
@Command(
        name = "drip",
        description = "Serves, shows, verifies, compacts, backs up and salvages a Drip.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ServeCommand.class,
            TailCommand.class,
            VerifyCommand.class,
            CompactCommand.class,
            BackupCommand.class,
            SalvageCommand.class
        },
        footer = """

                Examples:
                  tsubu drip serve data
                  tsubu drip tail --follow drip+http://localhost:7370
                  tsubu drip compact data --keep 30d""")
public final class DripCommands {
    static final String DRIP = "A directory, or the URI of a Drip.";
}
