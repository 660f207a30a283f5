package dev.tsubu.examples.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.PrintStream;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Sizes and speeds of a run, and its progress while it is long. */
final class Figures {
    private static final long PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Gson gson = new GsonBuilder()
            .registerTypeAdapter(Instant.class, (JsonSerializer<Instant>)
                    (time, type, context) -> new JsonPrimitive(time.toString()))
            .create();
    private final PrintStream progress;
    private long lastProgress = System.nanoTime();
    private long rows;
    private long rowBytes;
    private long jsonBytes;
    private long written;
    private long writeNanos;
    private long readNanos;

    Figures(PrintStream progress) {
        this.progress = progress;
    }

    void count(FileRow row) {
        rows++;
        rowBytes += FileRowTable.SCHEMA.encode(row).length;
        // The row leaves its key columns and its nulls out, so the JSON does too.
        JsonObject json = gson.toJsonTree(row).getAsJsonObject();
        json.remove("tree");
        json.remove("name");
        jsonBytes += json.toString().getBytes(UTF_8).length;
        if (System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            progress.printf("  %,d files so far%n", rows);
            lastProgress = System.nanoTime();
        }
    }

    void time(int rowsWritten, long writing, long reading) {
        written += rowsWritten;
        writeNanos += writing;
        readNanos += reading;
    }

    void print(PrintStream out) {
        out.printf("Rows:      %,d, each read back and compared%n", rows);
        if (rows == 0) {
            return;
        }
        out.printf(
                "Size:      %.1f bytes a row; %.1f as JSON (both without the key)%n",
                (double) rowBytes / rows, (double) jsonBytes / rows);
        out.printf("Written:   %s%n", written == 0 ? "none, as all were up to date" : rate(written, writeNanos));
        out.printf("Read:      %s%n", rate(rows, readNanos));
    }

    private static String rate(long count, long nanos) {
        return "%,d at %,.0f rows a second".formatted(count, count * 1e9 / nanos);
    }
}
