package dev.tsubu.tuplespace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.net.URLEncoder;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one space. Thread-safe.
 *
 * <p>Each has its tuple's tag first, then the space's. Every write is conditional on the tuple's newest entry, so only
 * takers of one tuple conflict, and a write can be sent again without ever being stored twice.
 */
final class SpaceLog {
    static final int PAGE = 256;

    private static final int PAGE_BYTES = 4 << 20;
    private static final String TUPLE = "tsubu.tuple ";
    private static final String SPACE = "tsubu.space ";
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Drip drip;
    private final String spaceTag;
    private final String tuplePrefix;
    private final long settleNanos;
    /** Every entry that is yet to be sent will have a greater key. */
    private final AtomicLong keySeen = new AtomicLong();

    SpaceLog(Drip drip, String name) {
        this(drip, name, Duration.ofSeconds(5));
    }

    /** Creates the log of a space that tries for {@code settleTime} to learn what became of an unanswered write. */
    SpaceLog(Drip drip, String name, Duration settleTime) {
        if (name.isEmpty() || !UTF_8.newEncoder().canEncode(name)) {
            throw new IllegalArgumentException("A tuple space's name is text that is not empty");
        }
        String escaped = URLEncoder.encode(name, UTF_8);
        this.drip = drip.withPageBytes(PAGE_BYTES);
        this.spaceTag = SPACE + escaped;
        this.tuplePrefix = TUPLE + escaped + ' ';
        this.settleNanos = settleTime.toNanos();
    }

    static boolean isObsolete(CompactionRule.Candidate candidate) {
        Entry entry = candidate.entry();
        String tag = entry.tags().isEmpty() ? "" : entry.tags().get(0);
        return tag.startsWith(TUPLE) && (entry.value().length == 0 || candidate.isSuperseded(tag));
    }

    /** Returns whether more entries may follow a page of up to {@link #PAGE}. */
    static boolean isFull(List<Entry> page) {
        return page.size() == PAGE || page.stream().mapToLong(Entry::size).sum() >= PAGE_BYTES;
    }

    /** Passes on the newest entry of each live tuple, and returns the key after which {@link #read} has the rest. */
    long scan(Consumer<Entry> entries) {
        // Never 0: a read from there is not told of compaction, and could miss the end of a tuple that was seen.
        // No tuple has key 1, since theirs come from the clock.
        long start = see(Math.max(1, drip.lastKey()));
        TagRange range = TagRange.prefix(tuplePrefix);
        while (true) {
            List<TagHead> page = drip.scanTags(range, PAGE);
            List<Entry> newest = page.stream().map(TagHead::entry).toList();
            newest.forEach(entries);
            if (!isFull(newest)) {
                return start;
            }
            range = range.after(page.get(page.size() - 1).tag());
        }
    }

    List<Entry> read(long after, int n, Duration wait) {
        List<Entry> page = drip.pollTag(after, spaceTag, n, wait);
        if (!page.isEmpty()) {
            see(page.get(page.size() - 1).key());
        }
        return page;
    }

    void add(List<@Nullable Object> fields) {
        if (change(tuplePrefix + UUID.randomUUID(), 0, 0, fields).isEmpty()) {
            throw new DripException("The random id of a new tuple is in use already; nothing was written", null);
        }
    }

    /** Gives a tuple a new state, and returns the key of that; or nothing, if its newest entry is not the expected. */
    OptionalLong change(String tag, long expected, long leaseMicros, List<@Nullable Object> fields) {
        byte[] value = new TupleState(RANDOM.nextLong(), leaseMicros, fields).encode();
        return append(tag, expected, value, Math.max(expected, keySeen.get()));
    }

    /**
     * Ends a tuple. A tombstone has no room for an attempt's id and needs none: only a lease's holder writes one right
     * after that lease.
     */
    OptionalLong complete(String tag, long leaseKey) {
        return append(tag, leaseKey, new byte[0], leaseKey);
    }

    /** Appends an entry, which can be found again unless compaction passes {@code safeHorizon}. */
    private OptionalLong append(String tag, long expected, byte[] value, long safeHorizon) {
        try {
            return send(tag, expected, value);
        } catch (DripOutcomeUnknownException unknown) {
            long start = System.nanoTime();
            while (!Thread.currentThread().isInterrupted() && System.nanoTime() - start < settleNanos) {
                try {
                    List<Entry> next = drip.readKept(drip.horizon(), expected, tag, 1);
                    boolean ours = !next.isEmpty() && Arrays.equals(next.get(0).value(), value);
                    if (!(ours && value.length > 0) && drip.horizon() > safeHorizon) {
                        break;
                    }
                    if (!next.isEmpty()) {
                        return ours ? OptionalLong.of(next.get(0).key()) : OptionalLong.empty();
                    }
                    OptionalLong key = send(tag, expected, value);
                    if (key.isPresent()) {
                        return key;
                    }
                } catch (DripClosedException e) {
                    break;
                } catch (DripException e) {
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            }
            throw unknown;
        }
    }

    private OptionalLong send(String tag, long expected, byte[] value) {
        OptionalLong key = drip.writeIfLatest(List.of(new Latest(tag, expected)), value, tag, spaceTag);
        key.ifPresent(this::see);
        return key;
    }

    private long see(long key) {
        keySeen.accumulateAndGet(key, Math::max);
        return key;
    }
}
