package dev.tsubu.drip.internal.log;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tsubu.drip.DripUnavailableException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other processes, and other users in this one, out of a directory.
 *
 * <p>Closing any channel of a file frees all this process's locks on it. So a second open is refused before it touches
 * the file, and a channel that met the lock of another class loader's copy of this class is never closed.
 */
final class DirectoryLock implements Closeable {
    static final String FILE = "drip.lock";

    private static final Set<Path> HELD = new HashSet<>();
    private static final Map<Request, AsynchronousFileChannel> KEPT_OPEN = new HashMap<>();

    private final Path directory;
    private final @Nullable AsynchronousFileChannel channel;

    private DirectoryLock(Path directory, @Nullable AsynchronousFileChannel channel) {
        this.directory = directory;
        this.channel = channel;
    }

    /** Locks the directory with this real path. Unless {@code writable}, it creates no file. */
    static DirectoryLock acquire(Path directory, boolean writable) throws IOException {
        synchronized (HELD) {
            if (HELD.contains(directory)) {
                throw inUse(directory, "this process; share one Drip between its users");
            }
            boolean lockable = writable || Files.exists(directory.resolve(FILE));
            DirectoryLock lock = new DirectoryLock(directory, lockable ? lock(new Request(directory, writable)) : null);
            HELD.add(directory);
            return lock;
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            HELD.remove(directory);
            if (channel != null) {
                channel.close();
            }
        }
    }

    private static AsynchronousFileChannel lock(Request request) throws IOException {
        Path file = request.directory().resolve(FILE);
        AsynchronousFileChannel channel = KEPT_OPEN.remove(request);
        if (channel == null) {
            channel = request.writable()
                    ? AsynchronousFileChannel.open(file, CREATE, WRITE)
                    : AsynchronousFileChannel.open(file, READ);
        }
        try {
            if (channel.tryLock(0, Long.MAX_VALUE, !request.writable()) != null) {
                return channel;
            }
        } catch (OverlappingFileLockException e) {
            KEPT_OPEN.put(request, channel);
            throw inUse(request.directory(), "this process, by another class loader");
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        channel.close();
        throw inUse(request.directory(), "another process; to share it, serve it and connect by drip+http://");
    }

    private static DripUnavailableException inUse(Path directory, String where) {
        return new DripUnavailableException("The Drip in " + directory + " is already open in " + where, null);
    }

    private record Request(Path directory, boolean writable) {}
}
