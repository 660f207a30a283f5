package dev.tsubu.tuplespace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The tuples that can be taken, by size and by size and first field. Not thread-safe. */
final class TupleIndex {
    // One entry serves both groupings: in a large space, each further look-up is a cache miss.
    private final Map<String, Indexed> byTag = new HashMap<>();
    private final Groups bySize = new Groups(List::size);
    private final Groups byFirstField = new Groups(TupleIndex::sizeAndFirstField);

    void add(LiveTuple tuple) {
        byTag.put(tuple.tag(), new Indexed(bySize.add(tuple), byFirstField.add(tuple)));
    }

    /** Removes the tuple with this tag, if it is here. */
    void remove(String tag) {
        Indexed indexed = byTag.remove(tag);
        if (indexed != null) {
            bySize.remove(indexed.bySize());
            byFirstField.remove(indexed.byFirstField());
        }
    }

    /** Returns the key of the tuple with this tag, or 0 if it is not here. */
    long keyOf(String tag) {
        Indexed indexed = byTag.get(tag);
        return indexed == null ? 0 : indexed.bySize().tuple.key();
    }

    /** Returns up to {@code limit} matches from a random place, so that racing takers seldom want the same one. */
    List<LiveTuple> find(Template template, int limit) {
        List<Place> group = (template.startsWithValue() ? byFirstField : bySize).groupOf(template.patterns());
        List<LiveTuple> found = new ArrayList<>();
        int start = group.isEmpty() ? 0 : ThreadLocalRandom.current().nextInt(group.size());
        for (int i = 0; i < group.size() && found.size() < limit; i++) {
            LiveTuple tuple = group.get((start + i) % group.size()).tuple;
            if (template.matches(tuple.fields())) {
                found.add(tuple);
            }
        }
        return found;
    }

    // Values with one hash share a group, which costs time and never a wrong match.
    private static long sizeAndFirstField(List<@Nullable Object> fields) {
        Object first = fields.isEmpty() ? null : fields.get(0);
        int hash = first instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(first);
        return ((long) fields.size() << Integer.SIZE) + hash;
    }

    private record Indexed(Place bySize, Place byFirstField) {}

    private static final class Place {
        final LiveTuple tuple;
        final List<Place> group;
        int index;

        Place(LiveTuple tuple, List<Place> group) {
            this.tuple = tuple;
            this.group = group;
            this.index = group.size();
        }
    }

    /** Lists of tuples with removal in constant time: the last tuple moves into the gap. */
    private static final class Groups {
        private final ToLongFunction<List<@Nullable Object>> groupId;
        private final Map<Long, List<Place>> groups = new HashMap<>();

        Groups(ToLongFunction<List<@Nullable Object>> groupId) {
            this.groupId = groupId;
        }

        List<Place> groupOf(List<@Nullable Object> fields) {
            return groups.getOrDefault(groupId.applyAsLong(fields), List.of());
        }

        Place add(LiveTuple tuple) {
            Place place = new Place(
                    tuple, groups.computeIfAbsent(groupId.applyAsLong(tuple.fields()), id -> new ArrayList<>(1)));
            place.group.add(place);
            return place;
        }

        void remove(Place place) {
            List<Place> group = place.group;
            Place last = group.remove(group.size() - 1);
            if (place.index < group.size()) {
                last.index = place.index;
                group.set(place.index, last);
            } else if (group.isEmpty()) {
                groups.remove(groupId.applyAsLong(last.tuple.fields()));
            }
        }
    }
}
