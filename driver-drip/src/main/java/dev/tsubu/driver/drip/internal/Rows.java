package dev.tsubu.driver.drip.internal;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows: each is the newest entry with its tag.
 *
 * <p>An expired row gets its tombstone before it is reported absent. Otherwise a writer with a slower clock could still
 * update it after a reader had acted on its absence.
 */
final class Rows {
    private final Connection connection;
    private final Clock clock;

    Rows(Connection connection, Clock clock) {
        this.connection = connection;
        this.clock = clock;
    }

    /** Returns the newest entry of each tag that has one: an unexpired row or a tombstone. */
    Map<String, Entry> newest(List<String> tags, Deadline deadline) {
        return buryExpired(connection.call(deadline, drip -> drip.newestOf(tags)), deadline);
    }

    /** Returns the row of each key, or null. */
    List<@Nullable Item> items(List<byte[]> keys, Deadline deadline) {
        return ofPresent(keys, deadline, entry -> new Item(Layout.row(entry), token(entry), 0));
    }

    /** Returns the time that the row of each key has to live: 0 if it never expires, and null if there is none. */
    List<@Nullable Long> ttls(List<byte[]> keys, Deadline deadline) {
        return ofPresent(keys, deadline, this::ttlMillis);
    }

    Batches<Scanned> scan(byte[] prefix) {
        TagPages pages = new TagPages(connection, TagRange.prefix(Layout.rowTag(prefix)), TagRange::after);
        return deadline -> pages.next(deadline, page -> scanned(page, deadline));
    }

    static @Nullable Item item(@Nullable Entry entry) {
        return entry == null || Layout.isTombstone(entry) ? null : new Item(Layout.row(entry), token(entry), 0);
    }

    /** Returns the entry's key, negated if it expires: only then must a conditional write look at it again. */
    static long token(Entry entry) {
        return Layout.expiresAt(entry) == Layout.NEVER ? entry.key() : -entry.key();
    }

    private <T> List<@Nullable T> ofPresent(List<byte[]> keys, Deadline deadline, Function<Entry, T> part) {
        List<String> tags = keys.stream().map(Layout::rowTag).toList();
        Map<String, Entry> newest = newest(tags, deadline);
        List<@Nullable T> parts = new ArrayList<>(tags.size());
        for (String tag : tags) {
            Entry entry = newest.get(tag);
            parts.add(entry == null || Layout.isTombstone(entry) ? null : part.apply(entry));
        }
        return parts;
    }

    private long ttlMillis(Entry row) {
        long expiresAt = Layout.expiresAt(row);
        return expiresAt == Layout.NEVER ? 0 : Math.max(1, expiresAt - clock.millis());
    }

    private List<Scanned> scanned(List<TagHead> page, Deadline deadline) {
        Map<String, Entry> newest = new LinkedHashMap<>();
        page.forEach(head -> newest.put(head.tag(), head.entry()));
        List<Scanned> rows = new ArrayList<>();
        buryExpired(newest, deadline).forEach((tag, entry) -> {
            Item item = item(entry);
            if (item != null) {
                rows.add(new Scanned(Layout.key(tag), item, ttlMillis(entry)));
            }
        });
        return rows;
    }

    private Map<String, Entry> buryExpired(Map<String, Entry> found, Deadline deadline) {
        long now = clock.millis();
        List<String> expired = new ArrayList<>();
        List<NewEntry> tombstones = new ArrayList<>();
        found.forEach((tag, entry) -> {
            if (Layout.expiresAt(entry) <= now) {
                expired.add(tag);
                tombstones.add(new NewEntry(
                        Layout.value(null, Layout.NEVER), Layout.tags(tag), List.of(new Latest(tag, entry.key()))));
            }
        });
        if (expired.isEmpty()) {
            return found;
        }
        for (WriteOutcome outcome : connection.call(deadline, drip -> drip.writeAll(tombstones))) {
            if (outcome.failure() != null) {
                // Stored or not, the tombstone of an expired row changes no row.
                throw Connection.noRowChanged(outcome.failure());
            }
        }
        Map<String, Entry> settled = new HashMap<>(found);
        expired.forEach(settled::remove);
        settled.putAll(newest(expired, deadline));
        return settled;
    }
}
