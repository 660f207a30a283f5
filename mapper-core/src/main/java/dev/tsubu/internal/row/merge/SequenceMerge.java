package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One change to a list or a set. Each element that encodes as it did before gets its stored bytes back. */
final class SequenceMerge {
    private final Slot element;
    private final List<RawValue> stored;
    private final List<RawValue> before;
    private final List<RawValue> after;
    private final Origins origins;
    private final BitSet removed;
    private final BitSet added;

    SequenceMerge(Slot element, List<RawValue> stored, List<RawValue> before, List<RawValue> after) {
        this.element = element;
        this.stored = stored;
        this.before = before;
        this.after = after;
        this.origins = new Origins(element, stored, before);
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head).equals(after.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
            tail++;
        }
        this.removed = surplus(before, after, head, tail);
        this.added = surplus(after, before, head, tail);
    }

    /** Returns the positions of the elements that one list has and the other lacks, between their common ends. */
    private static BitSet surplus(List<RawValue> one, List<RawValue> other, int head, int tail) {
        Map<RawValue, Integer> unmatched = new HashMap<>();
        other.subList(head, other.size() - tail).forEach(value -> unmatched.merge(value, 1, Integer::sum));
        BitSet surplus = new BitSet();
        for (int i = head; i < one.size() - tail; i++) {
            surplus.set(i, unmatched.merge(one.get(i), -1, Integer::sum) < 0);
        }
        return surplus;
    }

    /** Returns the elements to store. */
    List<RawValue> elements() {
        origins.requirePlaced(this::holdsUnknown);
        Map<Origins.Group, Integer> kept = new HashMap<>();
        List<RawValue> merged = new ArrayList<>(after.size());
        for (int i = 0; i < after.size(); i++) {
            Origins.Group group = added.get(i) ? null : origins.groupOf(after.get(i));
            int nth = group == null ? 0 : kept.merge(group, 1, Integer::sum);
            if (group == null || nth > group.stored.size()) {
                merged.add(after.get(i));
            } else {
                // The last of a group brings along those that a set has merged into it.
                group.stored
                        .subList(nth - 1, nth == group.size ? group.stored.size() : nth)
                        .forEach(position -> merged.add(stored.get(position)));
            }
        }
        kept.forEach(this::requireNoChoice);
        requireNoEdit();
        return merged;
    }

    private void requireNoChoice(Origins.Group group, int kept) {
        if (kept < group.size && holdsUnknown(group) && !isUniform(group)) {
            throw new Ambiguity("the change removes some of several elements that differ only in such data");
        }
    }

    private boolean isUniform(Origins.Group group) {
        return group.stored.size() >= group.size
                && group.stored.stream().map(stored::get).distinct().count() == 1;
    }

    private void requireNoEdit() {
        if (removed.isEmpty() || added.isEmpty()) {
            return;
        }
        Map<RawValue, Boolean> unknown = new HashMap<>();
        Lookalikes lost = new Lookalikes(element, before);
        int passed = 0;
        for (int i : removed.stream().toArray()) {
            if (unknown.computeIfAbsent(
                    before.get(i), value -> holdsUnknown(Objects.requireNonNull(origins.groupOf(value))))) {
                lost.add(before.get(i), i - passed);
            }
            passed++;
        }
        passed = 0;
        for (int i : added.stream().toArray()) {
            if (lost.resemble(after.get(i), i - passed++)) {
                throw new Ambiguity("the change either edits an element that holds such data or replaces it");
            }
        }
    }

    private boolean holdsUnknown(Origins.Group group) {
        return group.stored.stream().anyMatch(this::holdsUnknown);
    }

    private boolean holdsUnknown(int position) {
        return element.holdsUnknown(stored.get(position));
    }
}
