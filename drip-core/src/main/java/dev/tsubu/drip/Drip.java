package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.drip.internal.spi.Pages;
import dev.tsubu.drip.internal.spi.Read;
import dev.tsubu.drip.internal.spi.Tags;
import java.net.PasswordAuthentication;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A stream that does not forget. An {@link Entry} is a key, a value and tags. Thread-safe.
 *
 * <p>Keys rise strictly, and are microseconds since 1970 where the clock allows. The store keeps nothing for a reader,
 * who passes the last key that it saw. A tag is non-empty text without unpaired surrogates; tags sort by code point,
 * and a null tag in a query means all entries.
 *
 * <p>A malformed tag or an input past a limit is an {@link IllegalArgumentException}. Any call may throw
 * {@link DripUnavailableException}, after which nothing was changed, and any write
 * {@link DripOutcomeUnknownException}. A write is never sent twice, and a failure never looks like an absent entry.
 */
public final class Drip implements AutoCloseable {
    /** A key beyond all entries: {@code older(END, null)} is the newest. */
    public static final long END = Long.MAX_VALUE;

    /** The greatest key of an entry, 2<sup>53</sup> - 1. */
    public static final long MAX_KEY = (1L << 53) - 1;

    /** The size of the largest value, 17 MiB. */
    public static final int MAX_VALUE_BYTES = 17 << 20;

    /** The size of the longest tag in UTF-8, 32 KiB. */
    public static final int MAX_TAG_BYTES = 32 << 10;

    /** The most tags that an entry has, and the most conditions that a write has. */
    public static final int MAX_TAGS = 255;

    private final Backend backend;
    private final Duration callTimeout;
    private final long pageBytes;
    private final AtomicBoolean deadEntriesKnown;

    Drip(Backend backend, Duration callTimeout) {
        this(backend, callTimeout, Long.MAX_VALUE, new AtomicBoolean());
    }

    private Drip(Backend backend, Duration callTimeout, long pageBytes, AtomicBoolean deadEntriesKnown) {
        this.backend = backend;
        this.callTimeout = callTimeout;
        this.pageBytes = pageBytes;
        this.deadEntriesKnown = deadEntriesKnown;
    }

    /**
     * Opens a Drip: {@code drip:path/to/dir} (created if missing; {@code sync=always}, the default, or {@code sync=os}),
     * {@code drip+http://:token@host:port} or {@code drip+redis://host:port?stream=name}. The option {@code timeout}
     * ({@code 500ms}, {@code 2s}; default 2 s) bounds each round trip to a server.
     *
     * @throws IllegalArgumentException if the scheme or an option is unknown or malformed
     * @throws DripUnavailableException if the directory is open elsewhere, or cannot be used
     * @throws DripCorruptException if the directory is damaged
     */
    public static Drip open(String uri) {
        DripUri parsed = DripUri.parse(uri);
        return new Drip(Backends.of(parsed).open(parsed), parsed.timeout());
    }

    /**
     * Opens a Drip on Redis whose TLS connections use {@code tls}: for a private certificate authority, or a client
     * certificate. Host names are verified as always.
     *
     * @throws IllegalArgumentException if the URI is malformed, or its scheme does not start with {@code drip+rediss}
     */
    public static Drip open(String uri, SSLContext tls) {
        return openWith(uri, Objects.requireNonNull(tls, "tls"), null);
    }

    /**
     * Opens a Drip on Redis that logs in with whatever {@code credentials} gives at the time, for passwords that change.
     * It is asked for each new connection, on a thread of the Drip's and perhaps on several at once.
     *
     * @param tls null for the JVM's default, or for a scheme without TLS
     * @param credentials gives the user, which is null for the default one, and the password
     * @throws IllegalArgumentException if the URI is malformed, is not one of Redis, or has a user or password
     */
    public static Drip open(String uri, @Nullable SSLContext tls, Supplier<PasswordAuthentication> credentials) {
        return openWith(uri, tls, Objects.requireNonNull(credentials, "credentials"));
    }

    private static Drip openWith(
            String uri, @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials) {
        DripUri parsed = DripUri.parse(uri);
        return new Drip(Backends.of(parsed).open(parsed, tls, credentials), parsed.timeout());
    }

    /**
     * Returns a view of this Drip whose round trips each end within {@code timeout}, apart from the time that a read
     * is asked to wait. It is cheap enough to make for one call. Closing either closes both. A directory has no round
     * trips: its calls take as long as the disk does.
     */
    public Drip withTimeout(Duration timeout) {
        return new Drip(backend, Read.clamp(timeout), pageBytes, deadEntriesKnown);
    }

    /**
     * Returns a view of this Drip for paging through entries of unknown size. Its {@code read}, {@code poll},
     * {@code head}, {@code before} and {@code scanTags} calls may return fewer entries than there are, but at least one,
     * once the {@linkplain Entry#size() sizes} of those add up to {@code bytes}. A server's last page can add 4 MiB. A read
     * that waits for more than one entry is not cut short. Closing either closes both.
     *
     * @throws IllegalArgumentException unless {@code bytes} is above zero
     */
    public Drip withPageBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A page has at least one byte, not " + bytes);
        }
        return new Drip(backend, callTimeout, bytes, deadEntriesKnown);
    }

    /** Appends an entry, and returns its key: the greater of now and the last key + 1. */
    public long write(byte[] value, String... tags) {
        return append(Append.now(NewEntry.of(value, tags)));
    }

    /** Appends an entry, and returns its key: the greater of {@code at} and the last key + 1. */
    public long writeAfter(long at, byte[] value, String... tags) {
        return append(Append.after(at, NewEntry.of(value, tags)));
    }

    /**
     * Appends an entry under {@code key}, and returns that.
     *
     * @throws IllegalArgumentException unless the key is past the {@linkplain #lastKey() last key}
     */
    public long writeAt(long key, byte[] value, String... tags) {
        if (backend.append(List.of(Append.at(key, NewEntry.of(value, tags))), callTimeout)[0] == Append.NO_KEY) {
            throw new IllegalArgumentException("Cannot write at key " + key + ": it is not past the last key");
        }
        return key;
    }

    /**
     * Appends an entry if every condition holds, in one atomic step.
     *
     * @return its key, or empty if a condition did not hold; a read then sees the entry that broke it
     */
    public OptionalLong writeIfLatest(List<Latest> conditions, byte[] value, String... tags) {
        long key = append(Append.now(new NewEntry(value, List.of(tags), conditions)));
        return key == Append.REFUSED ? OptionalLong.empty() : OptionalLong.of(key);
    }

    /**
     * Appends entries in order, with one sync or round trip for each 1,000 entries or 4 MiB. Each entry is atomic with
     * its conditions, which see the entries before it; the whole is not atomic.
     *
     * @return an outcome for each entry, in order. A failure of the store is reported there, not thrown
     */
    public List<WriteOutcome> writeAll(List<NewEntry> entries) {
        return BulkWrite.run(backend, entries.stream().map(Append::now).toList(), callTimeout);
    }

    /**
     * Appends all entries of a bundle if every condition holds, and otherwise none.
     *
     * @return the key of its first entry, which the others follow by 1, or some key if it has none. Empty if a
     *     condition did not hold; a read then sees the entry that broke it
     * @throws DripOutcomeUnknownException if it may have been stored; it is then whole or absent
     * @throws DripUnsupportedException if the server is of release 0.1.0
     */
    public OptionalLong writeBundle(Bundle bundle) {
        long key = backend.appendBundles(List.of(bundle), callTimeout)[0];
        if (key == Append.NO_KEY) {
            throw BulkWrite.noKey();
        }
        return key == Append.REFUSED ? OptionalLong.empty() : OptionalLong.of(key);
    }

    /**
     * Does what {@link #writeBundle} does for each in order, with one sync or round trip for each 1,000 bundles or 4 MiB.
     *
     * @return an outcome for each bundle, in order. A failure of the store is reported there, not thrown
     */
    public List<WriteOutcome> writeBundles(List<Bundle> bundles) {
        return BulkWrite.run(List.copyOf(bundles), Bundle::size, batch -> backend.appendBundles(batch, callTimeout));
    }

    /** Returns the entry with this key. */
    public Optional<Entry> fetch(long key) {
        return key < 1 || key > MAX_KEY ? Optional.empty() : Optional.ofNullable(backend.fetch(key, callTimeout));
    }

    /** Returns up to {@code n} entries after a key, waiting for ever for the first. */
    public List<Entry> read(long after, int n) {
        return readTag(after, null, n);
    }

    /** Does what {@link #readTag(long, String, int, int, Duration)} does, among all entries. */
    public List<Entry> read(long after, int n, int atLeast, @Nullable Duration timeout) {
        return readTag(after, null, n, atLeast, timeout);
    }

    /** Returns up to {@code n} entries with a tag after a key, waiting for ever for the first. */
    public List<Entry> readTag(long after, @Nullable String tag, int n) {
        return readTag(after, tag, n, Math.min(n, 1), null);
    }

    /**
     * Returns up to {@code n} entries with a tag after a key, oldest first, once there are {@code atLeast}.
     *
     * @param after the last key that the caller saw, or 0 to start
     * @param atLeast from 0, which never waits, to {@code n}
     * @param timeout how long to wait; null for ever
     * @throws DripTimeoutException if there are too few when the timeout passes
     * @throws DripCompactedException if {@code after} is above 0 and below the {@link #horizon()}
     * @throws DripInterruptedException if the thread is interrupted while it waits
     * @throws DripClosedException if this Drip is closed meanwhile
     */
    public List<Entry> readTag(long after, @Nullable String tag, int n, int atLeast, @Nullable Duration timeout) {
        Duration wait = timeout == null ? Read.FOR_EVER : timeout;
        List<Entry> entries = forward(after, tag, n, atLeast, wait, 0);
        if (entries.size() < atLeast) {
            throw new DripTimeoutException(
                    "Read timed out after " + Read.clamp(wait).toMillis() + " ms with " + entries.size() + " of "
                            + atLeast + " entries",
                    null);
        }
        return entries;
    }

    /** Does what {@link #pollTag} does, among all entries. */
    public List<Entry> poll(long after, int n, Duration wait) {
        return pollTag(after, null, n, wait);
    }

    /**
     * Returns up to {@code n} entries with a tag after a key, or none if none came within {@code wait}. It fails as
     * {@link #readTag(long, String, int, int, Duration)} does, except that it never times out.
     */
    public List<Entry> pollTag(long after, @Nullable String tag, int n, Duration wait) {
        return forward(after, tag, n, Math.min(n, 1), wait, 0);
    }

    /**
     * Returns up to {@code n} of the entries after a key that compaction has kept, without waiting. To page through a
     * compacted stream, note the {@link #horizon()} and start from 0. After a short page, ordinary reads can go on
     * from the greater of the last key seen and that horizon.
     *
     * @param horizon the horizon that the caller noted before its first page
     * @throws DripCompactedException if the horizon has moved since, and {@code after} is above 0 and below it
     */
    public List<Entry> readKept(long horizon, long after, @Nullable String tag, int n) {
        return forward(after, tag, n, 0, Duration.ZERO, horizon);
    }

    /** Returns the last {@code n} entries, oldest first. */
    public List<Entry> head(int n) {
        return head(n, null);
    }

    /** Returns the last {@code n} entries with a tag, oldest first. */
    public List<Entry> head(int n, @Nullable String tag) {
        return before(END, tag, n);
    }

    /** Returns the last {@code n} entries with a tag whose keys are below {@code key}, oldest first. */
    public List<Entry> before(long key, @Nullable String tag, int n) {
        Tags.checkOptional(tag);
        if (isZero(n)) {
            return List.of();
        }
        long below = Math.max(1, Math.min(key, MAX_KEY + 1));
        return pageBytes == Long.MAX_VALUE
                ? backend.before(below, tag, n, callTimeout)
                : Pages.before(backend, below, tag, n, pageBytes, callTimeout);
    }

    /** Returns the nearest entry with a tag before a key. */
    public Optional<Entry> older(long key, @Nullable String tag) {
        return first(before(key, tag, 1));
    }

    /**
     * Returns the nearest entry with a tag after a key, without waiting.
     *
     * @throws DripCompactedException if {@code key} is above 0 and below the {@link #horizon()}
     */
    public Optional<Entry> newer(long key, @Nullable String tag) {
        return first(forward(key, tag, 1, 0, Duration.ZERO, 0));
    }

    /** Returns whether the newest entry with a tag has this key; for key 0, whether there is no such entry. */
    public boolean isLatest(long key, @Nullable String tag) {
        if (tag == null) {
            return key == older(END, null).map(Entry::key).orElse(0L);
        }
        Tags.check(tag);
        return key == backend.newestKeys(List.of(tag), callTimeout)[0];
    }

    /**
     * Returns the newest entry of each tag, empty values included, with one round trip for each 1,000 tags.
     *
     * @return a map in the order of {@code tags}, without those that have no entry
     */
    public Map<String, Entry> newestOf(Collection<String> tags) {
        tags.forEach(Tags::check);
        Map<String, Entry> newest = new LinkedHashMap<>();
        for (List<String> batch : TagBatches.of(List.copyOf(new LinkedHashSet<>(tags)))) {
            List<@Nullable Entry> entries = backend.newestOf(batch, callTimeout);
            for (int i = 0; i < batch.size(); i++) {
                Entry entry = entries.get(i);
                if (entry != null) {
                    newest.put(batch.get(i), entry);
                }
            }
        }
        return Collections.unmodifiableMap(newest);
    }

    /**
     * Returns the first {@code limit} live tags of a range with their newest entries; fewer means that there are no
     * more. A tag is dead while its newest value is empty (a tombstone), and dead tags add nothing to the cost.
     */
    public List<TagHead> scanTags(TagRange range, int limit) {
        if (isZero(limit)) {
            return List.of();
        }
        return pageBytes == Long.MAX_VALUE
                ? backend.scanTags(range, limit, callTimeout)
                : Pages.scan(backend, range, limit, pageBytes, callTimeout);
    }

    /** Returns the nearest tag in use, dead or live, after this one. {@code tagNext("")} is the first of all. */
    public Optional<String> tagNext(String tag) {
        Tags.checkBound(tag);
        return Optional.ofNullable(backend.adjacentTag(tag, false, callTimeout));
    }

    /** Returns the nearest tag in use, dead or live, before this one. */
    public Optional<String> tagPrev(String tag) {
        Tags.checkBound(tag);
        return Optional.ofNullable(backend.adjacentTag(tag, true, callTimeout));
    }

    /**
     * Returns a key that no entry exceeds and every later one will, or 0 if nothing was ever written. It is the newest
     * entry's, unless compaction has dropped that or a crash has left a gap. Read after it to see only what is new.
     */
    public long lastKey() {
        return backend.bounds(callTimeout).lastKey();
    }

    /** Returns the key up to which compaction may have dropped entries, or 0. It rises whenever any are dropped. */
    public long horizon() {
        return backend.bounds(callTimeout).horizon();
    }

    /**
     * Drops the entries with keys below {@code before} that the rule lets go, while others read and write. The rest
     * keep their keys. If it fails, it has dropped the oldest of those entries, or none, and can be run again.
     *
     * <p>The {@link #horizon()} moves to the greatest key dropped, or up by one if it is there already. To have it
     * done regularly, start a {@link Compactor}.
     *
     * @throws DripCompactedException if another compaction overtook this one
     */
    public CompactionResult compact(long before, CompactionRule rule) {
        return new Compaction(backend, rule, callTimeout).run(before);
    }

    /**
     * Copies the stream as it is now, with its keys, last key and horizon, while others read and write. After a
     * failure the target holds only a part: discard it.
     *
     * @return the number of entries copied
     * @throws IllegalArgumentException if {@code target} was ever written to
     * @throws DripCompactedException if the horizon moved meanwhile
     */
    public long backupTo(Drip target) {
        return Backup.copy(backend, callTimeout, target.backend, target.callTimeout);
    }

    /** Frees the directory or the connections. Blocked reads and later calls fail. Closing twice does nothing. */
    @Override
    public void close() {
        backend.close();
    }

    Backend backend() {
        return backend;
    }

    Duration callTimeout() {
        return callTimeout;
    }

    /** Returns whether the owner has been warned of dead entries, or has a compactor for them. All views share it. */
    AtomicBoolean deadEntriesKnown() {
        return deadEntriesKnown;
    }

    private long append(Append append) {
        long key = backend.append(List.of(append), callTimeout)[0];
        if (key == Append.NO_KEY) {
            throw BulkWrite.noKey();
        }
        return key;
    }

    private List<Entry> forward(long after, @Nullable String tag, int n, int atLeast, Duration wait, long horizon) {
        Read read = new Read(after, tag, n, atLeast, wait, horizon, atLeast > 1 ? Long.MAX_VALUE : pageBytes);
        return n == 0 ? List.of() : backend.read(read, callTimeout);
    }

    private static boolean isZero(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A count cannot be negative: " + count);
        }
        return count == 0;
    }

    private static Optional<Entry> first(List<Entry> entries) {
        return entries.isEmpty() ? Optional.empty() : Optional.of(entries.get(0));
    }
}
