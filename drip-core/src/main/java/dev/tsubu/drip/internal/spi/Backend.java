package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a Drip keeps its entries. Thread-safe. Arguments have been checked, counts are positive, and lists not empty.
 *
 * <p>On a remote backend each call is one round trip, more only if its answer is too large for one, and ends within
 * its {@code timeout}. It throws {@link DripUnavailableException} if nothing was changed ({@link DripClosedException}
 * once closed), and {@link DripOutcomeUnknownException} if a change was sent and not answered.
 */
public interface Backend extends AutoCloseable {
    /** The most entries or tags in a batch. */
    int MAX_BATCH = 1_000;

    /** The greatest weight of a batch of more than one entry or tag. */
    int BATCH_BYTES = 4 << 20;

    /** The usual {@link #dropLimit()}. */
    int MAX_DROP = 1 << 20;

    /** What a {@link #drop} gets on top of the usual timeout, since it rewrites files. */
    Duration DROP_TIME = Duration.ofMinutes(10);

    /**
     * Appends entries in order, each atomic with its conditions, which see the entries before it.
     *
     * @return for each its key, {@link Append#REFUSED} or {@link Append#NO_KEY}
     */
    long[] append(List<Append> batch, Duration timeout);

    /**
     * Appends bundles in order, each whole or not at all. The conditions of one see the bundles before it.
     *
     * @return for each its first key (any key if it has no entry), {@link Append#REFUSED} or {@link Append#NO_KEY}
     */
    long[] appendBundles(List<Bundle> batch, Duration timeout);

    /** Returns the entry with a key from 1 to the greatest, or null. */
    @Nullable
    Entry fetch(long key, Duration timeout);

    /**
     * Returns entries oldest first: as soon as there are enough, or what there is when the wait ends. The horizon is
     * {@linkplain Read#checkHorizon checked} in the same atomic step that finds them.
     *
     * @param timeout does not include the wait
     * @throws DripInterruptedException if the thread is interrupted while it waits
     */
    List<Entry> read(Read read, Duration timeout);

    /** Returns the last {@code n} entries below a key from 1 to the greatest + 1, oldest first. */
    List<Entry> before(long key, @Nullable String tag, int n, Duration timeout);

    /** Returns the newest entry of each tag, or null, in order. */
    List<@Nullable Entry> newestOf(List<String> tags, Duration timeout);

    /** Returns the key of the newest entry of each tag, or 0, in order. */
    long[] newestKeys(List<String> tags, Duration timeout);

    /** Returns the first {@code limit} tags of a range whose newest value is not empty, without visiting others. */
    List<TagHead> scanTags(TagRange range, int limit, Duration timeout);

    /**
     * Returns the page nearest to the key of what {@link #before} returns, oldest first. A page is bounded in bytes; where
     * calls are cheap, it can be a single entry.
     */
    default Page<Entry> beforePage(long key, @Nullable String tag, int n, Duration timeout) {
        List<Entry> one = before(key, tag, 1, timeout);
        return new Page<>(one, !one.isEmpty());
    }

    /** Returns what {@link #newestOf} does, for a page of one or more of the first tags, as they are at one moment. */
    List<@Nullable Entry> newestPage(List<String> tags, Duration timeout);

    /** Returns the first page of what {@link #scanTags} returns. */
    default Page<TagHead> scanPage(TagRange range, int limit, Duration timeout) {
        List<TagHead> one = scanTags(range, 1, timeout);
        return new Page<>(one, !one.isEmpty());
    }

    /** Returns the nearest tag that any entry has after this text, or before it, or null. */
    @Nullable
    String adjacentTag(String tag, boolean before, Duration timeout);

    /** Returns the last key and the horizon. */
    Bounds bounds(Duration timeout);

    /**
     * Drops entries, and tags that are left without one. It may work in atomic steps, lowest keys first, each of which
     * moves the bounds as {@link Bounds#afterDropping} does. Keys that are absent are no error.
     *
     * @param keys ascending. With the newest entry of a tag they hold all its other entries
     * @return the new horizon
     */
    long drop(long[] keys, Duration timeout);

    /** Returns the most keys that one {@link #drop} of a compaction that starts now should be given. */
    default int dropLimit() {
        return MAX_DROP;
    }

    /** Raises the last key and the horizon, each to at least the given one: the last step of a backup. */
    void raise(Bounds bounds, Duration timeout);

    /** Frees everything, and fails blocked reads. Closing twice does nothing. */
    @Override
    void close();
}
