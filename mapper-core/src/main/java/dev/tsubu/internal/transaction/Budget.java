package dev.tsubu.internal.transaction;

import dev.tsubu.LimitExceededException;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.store.Call;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run of a transaction has used: rows, bytes, and time in the store. */
final class Budget {
    private static final int MAX_ROWS = 1000;
    private static final int MAX_BYTES = 16 << 20;

    private final Call call;
    private final Set<ByteBuffer> keys = new HashSet<>();
    private long bytes;
    private long nanos;
    private @Nullable LimitExceededException excess;

    Budget(Call call) {
        this.call = call;
    }

    /** Starts a step with a deadline of its own, so that a long transaction does not send its commit too late. */
    Call step(String table) {
        return call.step(table);
    }

    /** Counts a key that its table does not hold yet. */
    void addRow(RowKey<?> key, String table) {
        if (keys.size() == MAX_ROWS) {
            exceed(MAX_ROWS + " rows");
        }
        if (!keys.add(ByteBuffer.wrap(key.bytes()))) {
            throw new IllegalArgumentException(
                    step(table).message("it has already used this row through another model. Use one for each row"));
        }
    }

    /** Runs a step that may change the size of a row. */
    void resize(HeldRow<?, ?> row, Runnable step) {
        int before = row.bytes();
        step.run();
        bytes += row.bytes() - before;
        if (bytes > MAX_BYTES) {
            exceed((MAX_BYTES >> 20) + " MiB");
        }
    }

    /** Throws again if a limit was met, so that a function that catches it cannot commit a part of its work. */
    void requireWithinLimits() {
        if (excess != null) {
            throw excess;
        }
    }

    <T> T timed(Supplier<T> read) {
        long start = System.nanoTime();
        try {
            return read.get();
        } finally {
            nanos += System.nanoTime() - start;
        }
    }

    Duration timeInReads() {
        return Duration.ofNanos(nanos);
    }

    private void exceed(String limit) {
        excess = new LimitExceededException(call.message("the rows that it reads or writes are over the limit of "
                + limit + ". Split it into smaller transactions. No row was changed"));
        throw excess;
    }
}
