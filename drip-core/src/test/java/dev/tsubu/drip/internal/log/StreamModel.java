package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionResult;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What a Drip should hold, kept in the plainest way. */
final class StreamModel {
    static final Comparator<String> CODE_POINTS =
            Comparator.comparing(tag -> tag.codePoints().toArray(), Arrays::compare);

    final List<Entry> entries = new ArrayList<>();
    long lastKey;
    long horizon;

    void add(long key, NewEntry entry) {
        assertThat(key).isGreaterThan(lastKey);
        entries.add(new Entry(key, entry.value(), entry.tags()));
        lastKey = key;
    }

    List<Entry> select(String tag, long after, long before) {
        return entries.stream()
                .filter(entry -> entry.key() > after && entry.key() < before)
                .filter(entry -> tag == null || entry.tags().contains(tag))
                .toList();
    }

    long newestKey(String tag) {
        List<Entry> tagged = select(tag, 0, Drip.END);
        return tagged.isEmpty() ? 0 : tagged.get(tagged.size() - 1).key();
    }

    boolean holds(List<Latest> conditions) {
        return conditions.stream().allMatch(condition -> newestKey(condition.tag()) == condition.key());
    }

    NavigableMap<String, Entry> newestByTag() {
        NavigableMap<String, Entry> newest = new TreeMap<>(CODE_POINTS);
        entries.forEach(entry -> entry.tags().forEach(tag -> newest.put(tag, entry)));
        return newest;
    }

    CompactionResult compact(long before, CompactionRule rule) {
        Map<String, Entry> newest = newestByTag();
        List<Entry> kept = new ArrayList<>();
        List<Entry> dropped = new ArrayList<>();
        for (Entry entry : select(null, 0, before)) {
            Candidate candidate = new Candidate(entry, newest);
            boolean revives = entry.tags().stream()
                    .anyMatch(tag -> !candidate.isSuperseded(tag)
                            && kept.stream().anyMatch(older -> older.tags().contains(tag)));
            (rule.drops(candidate) && !revives ? dropped : kept).add(entry);
        }
        if (!dropped.isEmpty()) {
            entries.removeAll(dropped);
            horizon = Math.max(horizon + 1, dropped.get(dropped.size() - 1).key());
            lastKey = Math.max(lastKey, horizon);
        }
        return new CompactionResult(dropped.size(), kept.size(), horizon);
    }

    private record Candidate(Entry entry, Map<String, Entry> newest) implements CompactionRule.Candidate {
        @Override
        public boolean isSuperseded(String tag) {
            return newest.get(tag).key() > entry.key();
        }
    }
}
