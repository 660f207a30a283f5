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
    private final Groups bySize = new Groups(List::size);
    private final Groups byFirstField = new Groups(TupleIndex::sizeAndFirstField);

    void add(LiveTuple tuple) {
        bySize.add(tuple);
        byFirstField.add(tuple);
    }

    /** Removes the tuple with this tag, if it is here. */
    void remove(String tag) {
        bySize.remove(tag);
        byFirstField.remove(tag);
    }

    /** Returns the key of the tuple with this tag, or 0 if it is not here. */
    long keyOf(String tag) {
        Groups.Place place = bySize.places.get(tag);
        return place == null ? 0 : place.group().get(place.index()).key();
    }

    /** Returns up to {@code limit} matches from a random place, so that racing takers seldom want the same one. */
    List<LiveTuple> find(Template template, int limit) {
        List<LiveTuple> group = (template.startsWithValue() ? byFirstField : bySize).groupOf(template.patterns());
        List<LiveTuple> found = new ArrayList<>();
        int start = group.isEmpty() ? 0 : ThreadLocalRandom.current().nextInt(group.size());
        for (int i = 0; i < group.size() && found.size() < limit; i++) {
            LiveTuple tuple = group.get((start + i) % group.size());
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

    /** Lists of tuples with removal in constant time: the last tuple moves into the gap. */
    private static final class Groups {
        private record Place(List<LiveTuple> group, int index) {}

        private final ToLongFunction<List<@Nullable Object>> groupId;
        private final Map<Long, List<LiveTuple>> groups = new HashMap<>();
        private final Map<String, Place> places = new HashMap<>();

        Groups(ToLongFunction<List<@Nullable Object>> groupId) {
            this.groupId = groupId;
        }

        List<LiveTuple> groupOf(List<@Nullable Object> fields) {
            return groups.getOrDefault(groupId.applyAsLong(fields), List.of());
        }

        void add(LiveTuple tuple) {
            List<LiveTuple> group =
                    groups.computeIfAbsent(groupId.applyAsLong(tuple.fields()), id -> new ArrayList<>(1));
            places.put(tuple.tag(), new Place(group, group.size()));
            group.add(tuple);
        }

        void remove(String tag) {
            Place place = places.remove(tag);
            if (place == null) {
                return;
            }
            List<LiveTuple> group = place.group();
            LiveTuple last = group.remove(group.size() - 1);
            if (place.index() < group.size()) {
                group.set(place.index(), last);
                places.put(last.tag(), place);
            } else if (group.isEmpty()) {
                groups.remove(groupId.applyAsLong(last.fields()));
            }
        }
    }
}
