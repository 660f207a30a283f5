package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which stored elements each element of a collection was read from.
 *
 * <p>Positions do not tell: a set merges elements that differ only in what is unknown, and a sorted set or a
 * constructor reorders them. So a stored element belongs to the element that this schema sees the same way.
 */
final class Origins {
    /** The elements that encode alike once read. */
    static final class Group {
        /** How many of them the collection had once read. */
        int size;

        /** The positions that they were stored at, in order. A set may have more of these than {@link #size}. */
        final List<Integer> stored = new ArrayList<>(1);
    }

    private final Slot element;
    private final List<RawValue> stored;
    private final Map<RawValue, Group> groups = new HashMap<>();
    private List<Integer> unplaced;

    Origins(Slot element, List<RawValue> stored, List<RawValue> before) {
        this.element = element;
        this.stored = stored;
        before.forEach(value -> groups.computeIfAbsent(value, unused -> new Group()).size++);
        unplaced = IntStream.range(0, stored.size()).boxed().toList();
        place(column -> true);
        // A column that a stored element lacks may have been read as a default. Leave out those that all the rest lack.
        for (int left = Integer.MAX_VALUE; !unplaced.isEmpty() && unplaced.size() < left; ) {
            left = unplaced.size();
            place(columnsOfUnplaced()::contains);
        }
        if (groups.values().stream().anyMatch(group -> group.stored.size() < group.size)) {
            unplaceSurplus();
        }
        groups.values().forEach(group -> group.stored.sort(null));
    }

    /** Returns the group of the elements that encoded so, or null if there were none. */
    @Nullable
    Group groupOf(RawValue encoded) {
        return groups.get(encoded);
    }

    /**
     * Refuses the change if a stored element with unknown content belongs to no group, because a constructor or a
     * converter has altered it or left it out.
     */
    void requirePlaced(IntPredicate holdsUnknown) {
        if (unplaced.stream().anyMatch(holdsUnknown::test)) {
            throw new Ambiguity("a constructor or a converter alters or drops an element that holds such data");
        }
    }

    private void place(Predicate<ColumnDescriptor> counts) {
        Map<RawValue, List<Group>> candidates = new HashMap<>();
        groups.forEach((value, group) -> candidates
                .computeIfAbsent(element.view(value, counts), unused -> new ArrayList<>(1))
                .add(group));
        // Of groups that look alike in these columns, only one that lacks a stored element can be meant.
        candidates.values().stream()
                .filter(alike -> alike.size() > 1)
                .forEach(alike -> alike.removeIf(group -> group.stored.size() >= group.size));
        List<Integer> rest = new ArrayList<>();
        for (int position : unplaced) {
            List<Group> alike = candidates.getOrDefault(element.view(stored.get(position), counts), List.of());
            (alike.size() == 1 ? alike.get(0).stored : rest).add(position);
        }
        unplaced = rest;
    }

    /** While one group lacks a stored element, another's surplus may be that element rather than a set's doing. */
    private void unplaceSurplus() {
        unplaced = new ArrayList<>(unplaced);
        for (Group group : groups.values()) {
            if (group.stored.size() > group.size) {
                unplaced.addAll(group.stored);
                group.stored.clear();
            }
        }
    }

    private Set<ColumnDescriptor> columnsOfUnplaced() {
        Set<ColumnDescriptor> present = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int position : unplaced) {
            element.view(stored.get(position), column -> {
                present.add(column);
                return true;
            });
        }
        return present;
    }
}
