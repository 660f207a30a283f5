package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripException;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip backup}. */
@Command(
        name = "backup",
        description = {
            "Copies a Drip as it is now, with its keys, also while it is served.",
            "",
            "A backup is itself a Drip: to restore it, open it, or back it up into a new one.",
            ""
        },
        footer = """

                Examples:
                  tsubu drip backup data backups/monday
                  tsubu drip backup drip+http://localhost:7370 copy
                  tsubu drip backup backups/monday 'drip+redis://localhost?stream=app'""")
final class BackupCommand implements Action {
    /** A Drip that compacts itself may do so during a backup, which then has to start again. */
    private static final int ATTEMPTS = 10;

    @Parameters(index = "0", paramLabel = "FROM", description = DripCommands.DRIP)
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "A new directory, or the URI of an unused Drip.")
    String to = "";

    @Override
    public Exit run(Console console) throws IOException {
        Path directory = DripPlace.directoryOf(StoreUri.parse(DripPlace.uriOf(to)));
        NewDirectory target = directory == null ? null : NewDirectory.at(directory);
        try (Drip source = DripPlace.openExisting(from)) {
            long lastKey = source.lastKey();
            long copied = target == null ? toServer(source) : toDirectory(source, target);
            console.print("Backed up " + Counts.entries(copied) + ", at least up to the key " + lastKey);
        }
        return Exit.OK;
    }

    private long toServer(Drip source) {
        try (Drip target = Drip.open(to)) {
            if (target.lastKey() != 0) {
                throw new Failure(Exit.REFUSED, "TO has been written to. A backup needs an unused Drip");
            }
            try {
                return source.backupTo(target);
            } catch (DripException e) {
                throw new Failure(Exit.UNAVAILABLE, Failure.reasonOf(e)).and("TO holds only a part: discard it.");
            }
        }
    }

    private static long toDirectory(Drip source, NewDirectory directory) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return directory.fill(partial -> {
                    try (Drip target = Drip.open("drip:" + partial)) {
                        return source.backupTo(target);
                    }
                });
            } catch (DripCompactedException e) {
                if (attempt == ATTEMPTS) {
                    throw new Failure(
                            Exit.UNAVAILABLE,
                            "A compaction overtook each of " + ATTEMPTS + " attempts, so no backup was made");
                }
            }
        }
    }
}
