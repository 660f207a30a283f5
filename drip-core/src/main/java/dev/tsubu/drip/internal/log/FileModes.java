package dev.tsubu.drip.internal.log;

import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/**
 * Who may use a Drip's files. A new Drip is private to its user. In one that exists, a new file takes the owner, group
 * and mode of those that are there. Without POSIX modes, as on Windows, files inherit from their directory.
 */
public final class FileModes {
    private FileModes() {}

    /** Creates a directory that only its owner can enter. One that exists stays as it is. */
    static void createDirectory(Path directory) throws IOException {
        Files.createDirectories(directory, mode(directory, "rwx------"));
    }

    /** Gives a directory the owner, group and mode of the one that it is about to replace. */
    public static void copy(Path from, Path to) throws IOException {
        if (isPosix(from)) {
            PosixFileAttributes model = Files.readAttributes(from, PosixFileAttributes.class);
            apply(to, model, model.permissions());
        }
    }

    /**
     * Creates an empty file in a Drip's directory.
     *
     * @throws FileAlreadyExistsException if there is one
     */
    static void createFile(Path file) throws IOException {
        Files.createFile(file, mode(file, "rw-------"));
        Path manifest = file.resolveSibling(Manifest.FILE);
        if (!isPosix(file) || !Files.exists(manifest)) {
            return;
        }
        PosixFileAttributes model = Files.readAttributes(manifest, PosixFileAttributes.class);
        Set<PosixFilePermission> mode = new HashSet<>(model.permissions());
        // Someone may have closed only the files that hold the entries.
        try (DirectoryStream<Path> segments = Files.newDirectoryStream(
                manifest.getParent(),
                other -> !other.equals(file) && Segment.numberOf(String.valueOf(other.getFileName())) >= 0)) {
            Iterator<Path> any = segments.iterator();
            if (any.hasNext()) {
                mode.retainAll(Files.getPosixFilePermissions(any.next()));
            }
        } catch (NoSuchFileException erasedMeanwhile) {
            // The manifest's mode will do.
        }
        mode.addAll(Set.of(OWNER_READ, OWNER_WRITE));
        apply(file, model, mode);
    }

    private static void apply(Path path, PosixFileAttributes model, Set<PosixFilePermission> mode) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        try {
            // The group comes first: the mode was meant for that one.
            view.setGroup(model.group());
            view.setPermissions(mode);
            view.setOwner(model.owner());
        } catch (FileSystemException notAllowed) {
            // Only root may give a file away, and some file systems have no modes. It is no more open than it should
            // be.
        }
    }

    private static FileAttribute<?>[] mode(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
