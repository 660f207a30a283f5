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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Rows kept in a temporary file, so that all can be checked before any is written, in bounded memory. */
final class Spool implements AutoCloseable {
    private static final int BATCH_BYTES = 4 << 20;

    private final FileChannel file;
    private final DataOutputStream out;
    private long count;

    Spool() throws IOException {
        // Unix unlinks it at once, so not even a kill leaves rows behind.
        file = FileChannel.open(
                Files.createTempFile("tsubu", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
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
        } catch (IOException e) {
            throw failure(e);
        }
    }

    long count() {
        return count;
    }

    /** Hands over the rows in order, in batches of bounded size. Of a key that comes twice in one, the later counts. */
    void forEachBatch(int maxRows, Consumer<List<Spooled>> action) {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
            Map<String, Spooled> batch = new LinkedHashMap<>();
            long bytes = 0;
            for (long left = count; left > 0; left--) {
                Spooled next = read(in);
                batch.remove(next.row().key());
                batch.put(next.row().key(), next);
                bytes += next.row().key().length() + next.row().value().length;
                if (left == 1 || batch.size() == maxRows || bytes >= BATCH_BYTES) {
                    action.accept(List.copyOf(batch.values()));
                    batch.clear();
                    bytes = 0;
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static Spooled read(DataInputStream in) throws IOException {
        long line = in.readLong();
        String key = in.readUTF();
        long expiresAt = in.readLong();
        int flags = in.readInt();
        byte[] value = new byte[in.readInt()];
        in.readFully(value);
        return new Spooled(line, new RawRow(key, new Item(value, 0, flags), expiresAt));
    }

    private static Failure failure(IOException e) {
        return new Failure(
                Exit.UNAVAILABLE,
                "Cannot keep the rows in " + System.getProperty("java.io.tmpdir") + ": " + e.getMessage()
                        + ". Name another place with java -Djava.io.tmpdir=DIR -jar tsubu.jar");
    }

    record Spooled(long line, RawRow row) {}
}
