package dev.tsubu.drip.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One directory, held by this process. All I/O of the log passes through it, so that tests can cut the power. */
interface Disk extends Closeable {
    /** Returns the directory's path, for messages. */
    String path();

    List<String> list() throws IOException;

    /** Creates an empty file, in place of any of that name. */
    File create(String name) throws IOException;

    File open(String name) throws IOException;

    /** Maps a part of a file. The mapping must not be touched once the file is erased or the disk closed. */
    Mapping map(String name, long offset, int size) throws IOException;

    /** Maps a whole file. */
    default Mapping map(String name) throws IOException {
        try (File file = open(name)) {
            return map(name, 0, (int) Math.min(file.size(), Integer.MAX_VALUE));
        }
    }

    /** Renames a file over another in one step. */
    void rename(String from, String to) throws IOException;

    /** Removes a file, if it exists, and ends its mappings. */
    void erase(String name) throws IOException;

    /** Makes the creations, renames and removals so far durable. */
    void sync() throws IOException;

    /** An open file, for one thread at a time. Interrupts do not affect it. */
    interface File extends Closeable {
        long size() throws IOException;

        void read(long offset, byte[] into, int length) throws IOException;

        void write(long offset, byte[] bytes, int length) throws IOException;

        void truncate(long size) throws IOException;

        /** Makes the file's bytes and size durable. */
        void sync() throws IOException;
    }

    /** Memory that is read and written eight bytes at a time. */
    interface Longs {
        long getLong(int offset);

        void putLong(int offset, long value);
    }

    /** A file in memory. It sees the writes made through a {@link File}. */
    interface Mapping extends Longs {
        int size();

        int getInt(int offset);

        void get(int offset, byte[] into, int length);

        void put(int offset, byte[] bytes);

        /** Hands what was put to the file, whose {@link File#sync()} then covers it. */
        void flush() throws IOException;
    }
}
