package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The zeros of the next full-sized segment, written in the background. Under {@code sync=os}, writing them would take a
 * third of the appending thread's time. For the log's writer.
 */
final class SpareSegment {
    static final String FILE = "drip.spare";

    private final Disk disk;
    private final Settings settings;
    /** Tells whether the file is whole; null while there is none. */
    private @Nullable CompletableFuture<Boolean> filled;

    SpareSegment(Disk disk, Settings settings) {
        this.disk = disk;
        this.settings = settings;
    }

    void prepare() {
        if (filled == null) {
            filled = CompletableFuture.supplyAsync(this::fill, settings.background());
        }
    }

    /** Gives the file a segment's name if it is whole and has this size, and else frees its space. */
    boolean renameTo(String name, int size) throws IOException {
        try {
            if (filled == null || !filled.join() || size != settings.maxSegmentBytes()) {
                return false;
            }
            disk.rename(FILE, name);
            return true;
        } finally {
            discard();
        }
    }

    /** Waits until nothing writes to the file, and frees its space. */
    void discard() {
        CompletableFuture<Boolean> last = filled;
        filled = null;
        if (last != null && last.join()) {
            Leftovers.eraseIfPossible(disk, FILE);
        }
    }

    private boolean fill() {
        try (Disk.File file = disk.create(FILE)) {
            Zeros.fill(file, 0, settings.maxSegmentBytes(), Zeros.LARGEST_WRITE);
            return true;
        } catch (IOException | OutOfMemoryError e) {
            // The writer makes the segment itself, and reports what stops it.
            Leftovers.eraseIfPossible(disk, FILE);
            return false;
        }
    }
}
