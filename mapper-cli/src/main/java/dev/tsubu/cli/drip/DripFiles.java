package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.drip.internal.log.Damage;
import dev.tsubu.spi.StoreUri;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the commands that read a Drip's files share. */
final class DripFiles {
    private DripFiles() {}

    /** Returns the directory that an argument names, or fails with {@code otherwise} if it names a server. */
    static Path directory(String argument, String otherwise) {
        Path directory = DripPlace.directoryOf(StoreUri.parse(DripPlace.uriOf(argument)));
        if (directory == null) {
            throw new Failure(Exit.USAGE, otherwise);
        }
        return directory;
    }

    /** Does what {@link #directory} does, and fails if there is no such directory. */
    static Path existing(String argument, String otherwise) {
        Path directory = directory(argument, otherwise);
        if (!Files.isDirectory(directory)) {
            throw new Failure(Exit.UNAVAILABLE, "There is no Drip in " + directory.toAbsolutePath());
        }
        return directory;
    }

    static String describe(Damage damage) {
        String range = damage.to() > damage.from() ? " from offset " + damage.from() + " to " + damage.to() : "";
        return "Damaged: " + damage.file() + range + ": " + damage.why();
    }
}
