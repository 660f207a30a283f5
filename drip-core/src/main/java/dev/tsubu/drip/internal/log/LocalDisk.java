package dev.tsubu.drip.internal.log;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * A directory of the file system.
 *
 * <p>An interrupt closes a {@link FileChannel} under all its users, so one is used only to map a file. Reads and writes
 * go through {@link RandomAccessFile}, and syncs through {@link AsynchronousFileChannel}, whose {@code force} runs on
 * the caller's thread and, unlike {@code FileDescriptor.sync}, flushes the drive's cache on macOS.
 */
final class LocalDisk implements Disk {
    private static final boolean WINDOWS = java.io.File.separatorChar == '\\';

    private final Path directory;
    private final boolean writable;
    private final DirectoryLock lock;
    private final Map<String, Queue<MappedFile>> mappings = new ConcurrentHashMap<>();

    private LocalDisk(Path directory, boolean writable) throws IOException {
        this.directory = directory.toRealPath();
        this.writable = writable;
        this.lock = DirectoryLock.acquire(this.directory, writable);
    }

    /** Takes a directory, creating it as a private one if it is missing. */
    static LocalDisk forWriting(Path directory) throws IOException {
        createDurably(directory.toAbsolutePath(), true);
        return new LocalDisk(directory, true);
    }

    /** Takes a directory in which nothing will be changed. */
    static LocalDisk forReading(Path directory) throws IOException {
        return new LocalDisk(directory, false);
    }

    @Override
    public String path() {
        return directory.toString();
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Override
    public File create(String name) throws IOException {
        erase(name);
        FileModes.createFile(directory.resolve(name));
        return open(name);
    }

    @Override
    public File open(String name) throws IOException {
        return new LocalFile(directory.resolve(name), writable);
    }

    @Override
    public Mapping map(String name, long offset, int size) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                try (FileChannel channel =
                        FileChannel.open(directory.resolve(name), writable ? Set.of(READ, WRITE) : Set.of(READ))) {
                    MapMode mode = writable ? MapMode.READ_WRITE : MapMode.READ_ONLY;
                    MappedFile mapping = MappedFile.of(channel, mode, offset, size);
                    mappings.computeIfAbsent(name, unused -> new ConcurrentLinkedQueue<>())
                            .add(mapping);
                    return mapping;
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void erase(String name) throws IOException {
        unmap(name);
        Files.deleteIfExists(directory.resolve(name));
    }

    @Override
    public void sync() throws IOException {
        syncDirectory(directory);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            for (String name : mappings.keySet()) {
                unmap(name);
            }
        }
    }

    private void unmap(String name) throws IOException {
        Queue<MappedFile> ended = mappings.remove(name);
        if (ended != null) {
            for (MappedFile mapping : ended) {
                mapping.unmap();
            }
        }
    }

    private static void createDurably(Path directory, boolean isPrivate) throws IOException {
        Path parent = directory.getParent();
        if (parent != null && !Files.isDirectory(directory)) {
            if (Files.exists(directory)) {
                throw new NotDirectoryException(directory.toString());
            }
            createDurably(parent, false);
            if (isPrivate) {
                FileModes.createDirectory(directory);
            } else {
                Files.createDirectories(directory);
            }
            syncDirectory(parent);
        }
    }

    private static void syncDirectory(Path directory) throws IOException {
        // Windows cannot open a directory; NTFS journals changes of names in order.
        if (!WINDOWS) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, READ)) {
                channel.force(true);
            }
        }
    }

    private static final class LocalFile implements File {
        private final RandomAccessFile file;
        private final AsynchronousFileChannel syncer;
        private long position;

        LocalFile(Path path, boolean writable) throws IOException {
            file = new RandomAccessFile(path.toFile(), writable ? "rw" : "r");
            try {
                // Opened before any write, since Linux tells of a failed write-back only those who had the file open.
                syncer = AsynchronousFileChannel.open(path, writable ? WRITE : READ);
            } catch (IOException e) {
                file.close();
                throw e;
            }
        }

        @Override
        public long size() throws IOException {
            return file.length();
        }

        @Override
        public void read(long offset, byte[] into, int length) throws IOException {
            seek(offset);
            file.readFully(into, 0, length);
            position = offset + length;
        }

        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            seek(offset);
            file.write(bytes, 0, length);
            position = offset + length;
        }

        @Override
        public void truncate(long size) throws IOException {
            position = -1;
            file.setLength(size);
        }

        @Override
        public void sync() throws IOException {
            syncer.force(false);
        }

        @Override
        public void close() throws IOException {
            try (syncer) {
                file.close();
            }
        }

        private void seek(long offset) throws IOException {
            if (offset != position) {
                file.seek(offset);
            }
            position = -1; // Unknown, if the transfer fails.
        }
    }
}
