package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns appends and bundles into records: checks their conditions, against each other too, and gives them keys. */
final class Batch {
    private final Index index;
    private final List<LogRecord> records = new ArrayList<>(1);
    private final List<NewEntry> accepted = new ArrayList<>(1);
    /** The newest keys among the first {@code noted} records, by tag. Filled only when a condition asks. */
    private final Map<String, Long> newestKeys = new HashMap<>();

    private int noted;
    private long lastKey;
    private int bytes;
    private boolean hasLinks;

    /** What one caller adds to a batch. */
    interface Part {
        long[] addTo(Batch batch);
    }

    Batch(Index index, long lastKey) {
        this.index = index;
        this.lastKey = lastKey;
    }

    static long nowMicros() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000;
    }

    /** Returns what {@link Backend#append} does for each. */
    long[] addAll(List<Append> appends) {
        long[] keys = new long[appends.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = add(appends.get(i));
        }
        return keys;
    }

    /** Returns what {@link Backend#appendBundles} does for each. */
    long[] addBundles(List<Bundle> bundles) {
        long[] keys = new long[bundles.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = add(bundles.get(i));
        }
        return keys;
    }

    /** Returns whether it holds a bundle of several records. */
    boolean hasLinks() {
        return hasLinks;
    }

    List<LogRecord> records() {
        return records;
    }

    /** Returns the entries of the records, in the same order. */
    List<NewEntry> entries() {
        return accepted;
    }

    int bytes() {
        return bytes;
    }

    long lastKey() {
        return lastKey;
    }

    private long add(Append append) {
        NewEntry entry = append.entry();
        if (!hold(entry.conditions())) {
            return Append.REFUSED;
        }
        long key = Math.max(append.at() == Append.CLOCK ? nowMicros() : append.at(), lastKey + 1);
        if (key > Drip.MAX_KEY || (append.exact() && key != append.at())) {
            return Append.NO_KEY;
        }
        accept(key, entry);
        return key;
    }

    private long add(Bundle bundle) {
        if (!hold(bundle.conditions())) {
            return Append.REFUSED;
        }
        List<NewEntry> entries = bundle.entries();
        long first = Math.max(nowMicros(), lastKey + 1);
        if (first + entries.size() - 1 > Drip.MAX_KEY) {
            return Append.NO_KEY;
        }
        for (int i = 0; i < entries.size(); i++) {
            accept(first + i, entries.get(i)).link(i, entries.size());
        }
        hasLinks |= entries.size() > 1;
        return Math.min(first, Drip.MAX_KEY);
    }

    private boolean hold(List<Latest> conditions) {
        for (Latest condition : conditions) {
            if (newestKey(condition.tag()) != condition.key()) {
                return false;
            }
        }
        return true;
    }

    private LogRecord accept(long key, NewEntry entry) {
        LogRecord record = LogRecord.of(key, entry.value(), entry.tags());
        records.add(record);
        accepted.add(entry);
        bytes += record.length();
        lastKey = key;
        return record;
    }

    private long newestKey(@Nullable String tag) {
        if (tag == null) {
            return records.isEmpty() ? index.select(null).newestKey() : lastKey;
        }
        for (; noted < records.size(); noted++) {
            for (String written : accepted.get(noted).tags()) {
                newestKeys.put(written, records.get(noted).key());
            }
        }
        Long pending = newestKeys.get(tag);
        return pending != null ? pending : index.select(tag).newestKey();
    }
}
