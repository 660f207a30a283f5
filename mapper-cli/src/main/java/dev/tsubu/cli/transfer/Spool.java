package dev.tsubu.cli.transfer;

import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.spi.Item;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows kept in a temporary file, so that all can be checked before any is written, in bounded memory. */
final class Spool implements AutoCloseable {
    private static final int BATCH_BYTES = 4 << 20;

    private final FileChannel file;
    private final DataOutputStream out;
    private long count;
    private @Nullable BitSet repeated;

    Spool() throws IOException {
        // Unix unlinks it at once, so not even a kill leaves rows behind.
        file = FileChannel.open(
                Files.createTempFile("tsubu", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    }

    /** Adds a key as a row without a value. */
    void addKey(long line, String key) {
        add(line, new RawRow(key, new byte[0], RawRow.UNKNOWN));
    }

    /** Adds a row, with the line that it came from, if any. */
    void add(long line, RawRow row) {
        try {
            out.writeLong(line);
            out.writeUTF(row.key());
            out.writeLong(row.expiresAt());
            out.writeInt(row.item().flags());
            out.writeInt(row.value().length);
            out.write(row.value());
            count++;
            repeated = null;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns how many rows were added. */
    long count() {
        return count;
    }

    /** Returns how many rows are left out because a later one has the same key. */
    long repeats() {
        return repeated().cardinality();
    }

    /** Hands over the rows in order, in batches of bounded size. Of the rows with one key, only the last counts. */
    void forEachBatch(int maxRows, Consumer<List<Spooled>> action) {
        BitSet leftOut = repeated();
        List<Spooled> batch = new ArrayList<>();
        long bytes = 0;
        int place = 0;
        for (Iterator<Spooled> rows = all(); rows.hasNext(); ) {
            Spooled next = rows.next();
            if (!leftOut.get(place++)) {
                batch.add(next);
                bytes += next.row().key().length() + next.row().value().length;
            }
            if (!rows.hasNext() || batch.size() == maxRows || bytes >= BATCH_BYTES) {
                action.accept(List.copyOf(batch));
                batch.clear();
                bytes = 0;
            }
        }
    }

    /** Reads every row that was added, in order. Only the newest iterator can be used. */
    Iterator<Spooled> all() {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
            return Stream.generate(() -> read(in)).limit(count).iterator();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private BitSet repeated() {
        if (repeated == null) {
            try {
                repeated = RepeatedKeys.in(this);
            } catch (IOException e) {
                throw failure(e);
            }
        }
        return repeated;
    }

    private static Spooled read(DataInputStream in) {
        try {
            long line = in.readLong();
            String key = in.readUTF();
            long expiresAt = in.readLong();
            int flags = in.readInt();
            byte[] value = new byte[in.readInt()];
            in.readFully(value);
            return new Spooled(line, new RawRow(key, new Item(value, 0, flags), expiresAt));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static Failure failure(IOException e) {
        return new Failure(
                Exit.UNAVAILABLE,
                "Cannot keep the rows in " + System.getProperty("java.io.tmpdir") + ": " + e.getMessage()
                        + ". Name another place with java -Djava.io.tmpdir=DIR -jar tsubu.jar");
    }

    record Spooled(long line, RawRow row) {}
}
