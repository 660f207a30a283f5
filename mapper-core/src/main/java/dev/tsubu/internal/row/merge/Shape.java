package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a merge knows about the values of one stored type. Only a {@link Slot} is given nil.
 *
 * <p>A merge has three forms of a value: <i>stored</i>, as the store has it; <i>before</i>, as this schema encodes what
 * it read there; and <i>after</i>, as it encodes the changed value. What a stored value has and this schema neither
 * declares nor has retired is <i>unknown</i>.
 */
interface Shape {
    /**
     * Returns what to store for a value that has changed.
     *
     * @throws Ambiguity if that needs a guess at which unknown content to keep
     */
    RawValue merge(RawValue stored, RawValue before, RawValue after);

    boolean holdsUnknown(RawValue stored);

    /**
     * Returns what this schema sees of a value, in one form whatever its encoding and the order of its sets and maps.
     *
     * @param counts is asked about each column that has a value, at any depth, and leaves out those that it refuses
     */
    RawValue view(RawValue value, Predicate<ColumnDescriptor> counts);

    /** Returns a stored value without its retired columns, at any depth. */
    RawValue withoutRetired(RawValue stored);

    /** Returns what no edit of a value can change: a value with another identity is another value altogether. */
    default RawValue identity(RawValue value) {
        return RawValue.NIL;
    }

    /** Returns the parts of a value, some of which an edit would leave as they are. */
    default List<RawValue> traits(RawValue value) {
        return List.of();
    }
}
