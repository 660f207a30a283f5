package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Elements that a change has removed from a list or a set, to be compared with those that it has added.
 *
 * <p>In bytes, editing an element is removing one and adding another, yet only an edit should keep what is unknown in
 * it. A new element may be an edit of a removed one if it has the same {@linkplain Shape#identity identity}, and:
 *
 * <ul>
 *   <li>stands in its place, and shares a {@linkplain Shape#traits trait} with it, unless that had only one to change;
 *   <li>or stands anywhere, and shares a trait that no other element had, as an id would be.
 * </ul>
 *
 * A place is the number of kept elements that come before it.
 */
final class Lookalikes {
    private static final int ANYWHERE = -1;
    private static final RawValue ANY_TRAIT = RawValue.arrayOf(List.of());

    private final Slot element;
    private final Map<RawValue, Integer> holders = new HashMap<>();
    private final Set<RawValue> signs = new HashSet<>();

    /** Takes all elements as they were before the change. */
    Lookalikes(Slot element, List<RawValue> before) {
        this.element = element;
        before.stream()
                .distinct()
                .flatMap(value -> element.traits(value).stream().distinct())
                .forEach(trait -> holders.merge(trait, 1, Integer::sum));
    }

    void add(RawValue removed, int place) {
        RawValue identity = element.identity(removed);
        List<RawValue> traits = element.traits(removed);
        if (traits.size() <= 1) {
            signs.add(sign(identity, place, ANY_TRAIT));
        }
        for (RawValue trait : traits) {
            signs.add(sign(identity, holders.getOrDefault(trait, 0) == 1 ? ANYWHERE : place, trait));
        }
    }

    /** Returns whether a new element may be an edit of one of these. */
    boolean resemble(RawValue added, int place) {
        RawValue identity = element.identity(added);
        return signs.contains(sign(identity, place, ANY_TRAIT))
                || element.traits(added).stream()
                        .anyMatch(trait -> signs.contains(sign(identity, place, trait))
                                || signs.contains(sign(identity, ANYWHERE, trait)));
    }

    private static RawValue sign(RawValue identity, int place, RawValue trait) {
        return RawValue.arrayOf(List.of(identity, RawValue.of(place), trait));
    }
}
