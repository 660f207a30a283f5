package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A map. Its values merge by key. */
record MapShape(Slot key, Slot value) implements Shape {
    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        Map<RawValue, RawValue> changed = entriesOf(after);
        if (changed.isEmpty()) {
            return after;
        }
        Map<RawValue, RawValue> read = entriesOf(before);
        List<Entry> entries = Entry.allOf(stored);
        Origins origins = new Origins(key, entries.stream().map(Entry::key).toList(), List.copyOf(read.keySet()));
        origins.requirePlaced(position -> holdsUnknown(entries.get(position)));
        Function<RawValue, List<Entry>> sources = readKey -> {
            Origins.Group group = origins.groupOf(readKey);
            return group == null
                    ? List.of()
                    : group.stored.stream().map(entries::get).toList();
        };
        // A value that leaves one key and turns up under a new one has moved.
        Map<RawValue, Set<RawValue>> left = new HashMap<>();
        read.forEach((readKey, readValue) -> {
            List<Entry> from = changed.containsKey(readKey) ? List.of() : sources.apply(readKey);
            if (!from.isEmpty()) {
                left.computeIfAbsent(readValue, unused -> new HashSet<>())
                        .add(from.get(from.size() - 1).value());
            }
        });
        Map<RawValue, RawValue> moved = new HashMap<>();
        List<Entry> merged = new ArrayList<>();
        changed.forEach((newKey, newValue) -> {
            RawValue readValue = read.get(newKey);
            if (readValue == null) {
                merged.add(new Entry(
                        newKey,
                        moved.computeIfAbsent(
                                newValue, unused -> move(left.getOrDefault(newValue, Set.of()), newValue))));
            } else {
                merged.addAll(mergeEntry(sources.apply(newKey), readValue, new Entry(newKey, newValue)));
            }
        });
        return Entry.toMap(merged.stream());
    }

    /** Takes the stored entries that were read under one key. There are several if their keys are unknown constants. */
    private List<Entry> mergeEntry(List<Entry> stored, RawValue before, Entry after) {
        if (stored.isEmpty()) {
            return List.of(after);
        }
        if (before.equals(after.value())) {
            return stored;
        }
        if (stored.size() > 1 && stored.stream().anyMatch(entry -> key.holdsUnknown(entry.key()))) {
            throw new Ambiguity("the change sets the value of a key that stands for several unknown ones");
        }
        Entry last = stored.get(stored.size() - 1);
        return List.of(new Entry(last.key(), value.merge(last.value(), before, after.value())));
    }

    /** Takes the stored forms of the removed values that were read as {@code after}. */
    private RawValue move(Set<RawValue> stored, RawValue after) {
        if (stored.size() > 1 && stored.stream().anyMatch(value::holdsUnknown)) {
            throw new Ambiguity("the change gives a new key one of several values that differ only in such data");
        }
        return stored.size() == 1 ? stored.iterator().next() : after;
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        return Entry.allOf(stored).stream().anyMatch(this::holdsUnknown);
    }

    private boolean holdsUnknown(Entry entry) {
        return key.holdsUnknown(entry.key()) || value.holdsUnknown(entry.value());
    }

    @Override
    public RawValue view(RawValue map, Predicate<ColumnDescriptor> counts) {
        Map<RawValue, RawValue> seen = new TreeMap<>();
        Entry.allOf(map).forEach(entry -> seen.put(key.view(entry.key(), counts), value.view(entry.value(), counts)));
        return Entry.toMap(seen.entrySet().stream().map(entry -> new Entry(entry.getKey(), entry.getValue())));
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        return Entry.toMap(
                Entry.allOf(stored).stream().map(entry -> new Entry(entry.key(), value.withoutRetired(entry.value()))));
    }

    @Override
    public List<RawValue> traits(RawValue map) {
        return Entry.allOf(map).stream().map(Entry::key).toList();
    }

    private static Map<RawValue, RawValue> entriesOf(RawValue map) {
        return RawMap.parse(map.bytes()).entries();
    }

    private record Entry(RawValue key, RawValue value) {
        static List<Entry> allOf(RawValue map) {
            List<RawValue> parts = map.parts();
            return IntStream.range(0, parts.size() / 2)
                    .mapToObj(i -> new Entry(parts.get(2 * i), parts.get(2 * i + 1)))
                    .toList();
        }

        static RawValue toMap(Stream<Entry> entries) {
            return RawValue.mapOf(
                    entries.flatMap(entry -> Stream.of(entry.key, entry.value)).toList());
        }
    }
}
