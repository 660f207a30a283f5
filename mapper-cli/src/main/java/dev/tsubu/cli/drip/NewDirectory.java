package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.drip.internal.log.FileModes;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import java.util.stream.Stream;

/** A directory for a copy of a Drip. It has another name until it is whole, because a part looks like a sound Drip. */
final class NewDirectory {
    private final Path path;

    private NewDirectory(Path path) {
        this.path = path;
    }

    /** Takes a path at which there is nothing, or an empty directory. */
    static NewDirectory at(Path path) throws IOException {
        if (Files.exists(path) && !isEmptyDirectory(path)) {
            throw new Failure(Exit.REFUSED, path + " exists already. The copy needs a new directory");
        }
        return new NewDirectory(withoutLinks(path.toAbsolutePath()));
    }

    boolean isInside(Path directory) throws IOException {
        return path.startsWith(directory.toRealPath());
    }

    /** Has {@code writer} create a Drip at the path that it is given, and then moves that into place. */
    <T> T fill(Function<Path, T> writer) throws IOException {
        Path partial = Path.of(path + ".partial-" + ProcessHandle.current().pid());
        try {
            // In a container, a run that was killed had this process id too.
            deleteFlat(partial);
            T result = writer.apply(partial);
            if (Files.exists(path)) {
                FileModes.copy(path, partial);
                Files.delete(path);
            }
            Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            deleteFlat(partial);
        }
    }

    private static Path withoutLinks(Path absolute) throws IOException {
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute)
                ? absolute.toRealPath()
                : withoutLinks(parent).resolve(parent.relativize(absolute)).normalize();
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
