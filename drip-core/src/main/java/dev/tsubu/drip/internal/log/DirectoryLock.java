package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.DripUnavailableException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other processes, and other users in this one, out of a directory.
 *
 * <p>Closing any handle of a file frees all this process's locks on it. So a second open is refused before it touches
 * the file, and a handle that met the lock of another class loader's copy of this class is never closed. The
 * application can still lose the lock, by copying its directory. For that case the file names its {@link LockOwner}.
 */
final class DirectoryLock implements Closeable {
    static final String FILE = "drip.lock";

    private static final String HOW_TO_SHARE = "; to share it, serve it and connect by drip+http://";
    private static final Set<Path> HELD = new HashSet<>();
    private static final Map<Request, RandomAccessFile> KEPT_OPEN = new HashMap<>();

    private final Request request;
    private final @Nullable RandomAccessFile file;

    private DirectoryLock(Request request, @Nullable RandomAccessFile file) {
        this.request = request;
        this.file = file;
    }

    /** Locks the directory with this real path. Unless {@code writable}, it creates and changes no file. */
    static DirectoryLock acquire(Path directory, boolean writable) throws IOException {
        synchronized (HELD) {
            if (HELD.contains(directory)) {
                throw inUse(directory, "this process; share one Drip between its users");
            }
            Request request = new Request(directory, writable);
            boolean lockable = writable || Files.exists(directory.resolve(FILE));
            DirectoryLock lock = new DirectoryLock(request, lockable ? lock(request) : null);
            HELD.add(directory);
            return lock;
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            HELD.remove(request.directory());
            try (file) {
                if (file != null && request.writable()) {
                    file.setLength(0);
                }
            }
        }
    }

    private static RandomAccessFile lock(Request request) throws IOException {
        RandomAccessFile file = KEPT_OPEN.remove(request);
        if (file == null) {
            file = open(request);
        }
        try {
            // Unlike the channel's other calls, this one does not close it under an interrupted thread.
            if (file.getChannel().tryLock(0, Long.MAX_VALUE, !request.writable()) == null) {
                throw inUse(request.directory(), "another process" + HOW_TO_SHARE);
            }
            LockOwner self = LockOwner.current(request.directory());
            Optional<LockOwner> other = ownerIn(file).filter(owner -> owner.excludes(self));
            if (other.isPresent()) {
                throw inUse(
                        request.directory(),
                        "another process, with the id " + other.get().pid() + HOW_TO_SHARE);
            }
            if (request.writable()) {
                sign(file, self);
            }
            return file;
        } catch (OverlappingFileLockException e) {
            KEPT_OPEN.put(request, file);
            throw inUse(request.directory(), "this process, by another class loader");
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static RandomAccessFile open(Request request) throws IOException {
        Path path = request.directory().resolve(FILE);
        if (request.writable()) {
            try {
                FileModes.createFile(path);
            } catch (FileAlreadyExistsException usual) {
                // It is never removed, so that all who come lock the same file.
            }
        }
        return new RandomAccessFile(path.toFile(), request.writable() ? "rw" : "r");
    }

    private static Optional<LockOwner> ownerIn(RandomAccessFile file) throws IOException {
        byte[] text = new byte[(int) Math.min(file.length(), LockOwner.MAX_BYTES)];
        file.readFully(text);
        return LockOwner.parse(new String(text, UTF_8));
    }

    private static void sign(RandomAccessFile file, LockOwner owner) throws IOException {
        file.setLength(0);
        try {
            file.write(owner.text().getBytes(UTF_8));
        } catch (IOException noRoom) {
            // A full disk must still open. The operating system's lock holds without the name.
        }
    }

    private static DripUnavailableException inUse(Path directory, String where) {
        return new DripUnavailableException("The Drip in " + directory + " is already open in " + where, null);
    }

    private record Request(Path directory, boolean writable) {}
}
