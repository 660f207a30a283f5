package dev.tsubu.spi;

import dev.tsubu.ChangesCompactedException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Driver} that declares {@link Capability#HISTORY}: every write has a rising position. */
public interface HistorySupport {
    /**
     * Returns the last {@code n} kept writes of a key whose position is below {@code before}, oldest first. If they are
     * large, it returns only the newest of them: a few MiB, and at least one.
     */
    List<Revision> revisions(byte[] key, long before, int n, Deadline deadline);

    /** Returns the position up to which compaction may have dropped writes, or 0. A read may resume from it. */
    long horizon(Deadline deadline);

    /**
     * Returns up to {@code n} writes after a position, oldest first, of the keys that start with {@code prefix}. If
     * they are large, it stops after a few MiB.
     *
     * @param prefix holds a colon
     * @param knownHorizon the horizon under which the caller began to read from 0, else 0
     * @param wait how long to wait for a first write; the result is empty only if none came
     * @param deadline does not include the wait
     * @throws ChangesCompactedException if {@code after} is below the horizon, and that is not {@code knownHorizon}
     */
    List<Revision> changes(byte[] prefix, long after, long knownHorizon, int n, Duration wait, Deadline deadline);

    /**
     * One write.
     *
     * @param position its place among all writes, above 0
     * @param key the whole key
     * @param value what was stored, or null for a delete or a noticed expiry
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Revision(long position, byte[] key, byte @Nullable [] value) {}
}
