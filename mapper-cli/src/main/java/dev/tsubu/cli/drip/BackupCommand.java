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
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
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
    @Parameters(index = "0", paramLabel = "FROM", description = DripCommands.DRIP)
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "A new directory, or the URI of an unused Drip.")
    String to = "";

    @Override
    public Exit run(Console console) throws IOException {
        Path directory = DripPlace.directoryOf(StoreUri.parse(DripPlace.uriOf(to)));
        if (directory != null && Files.exists(directory) && !isEmptyDirectory(directory)) {
            throw new Failure(Exit.REFUSED, directory + " exists already. A backup needs a new directory");
        }
        try (Drip source = DripPlace.openExisting(from)) {
            long lastKey = source.lastKey();
            long copied = directory == null ? toServer(source) : toDirectory(source, directory.toAbsolutePath());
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

    // Under another name until it is whole, because a part of a Drip looks like a sound one.
    private static long toDirectory(Drip source, Path directory) throws IOException {
        Path partial = Path.of(
                directory.normalize() + ".partial-" + ProcessHandle.current().pid());
        try {
            long copied;
            try (Drip target = Drip.open("drip:" + partial)) {
                copied = source.backupTo(target);
            }
            Files.deleteIfExists(directory);
            Files.move(partial, directory.normalize(), StandardCopyOption.ATOMIC_MOVE);
            return copied;
        } catch (DripCompactedException e) {
            throw new Failure(Exit.UNAVAILABLE, "A compaction ran meanwhile, so no backup was made. Run it again");
        } finally {
            deleteFlat(partial);
        }
    }

    private static boolean isEmptyDirectory(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.findAny().isEmpty();
        }
    }

    private static void deleteFlat(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(directory);
        }
    }
}
