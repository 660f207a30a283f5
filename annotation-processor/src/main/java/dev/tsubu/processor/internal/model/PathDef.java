package dev.tsubu.processor.internal.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A column that an index matches or is sorted by.
 *
 * @param steps a column of the row, and then one of each embedded type on the way
 */
public record PathDef(List<ColumnDef> steps) {
    /** Returns the slot of a column's elements if it is stored as a collection, and otherwise its own. */
    public static Slot elementOf(ColumnDef column) {
        return column.type().stored() instanceof ValueType.Sequence sequence ? sequence.element() : column.slot();
    }

    public ColumnDef leaf() {
        return steps.get(steps.size() - 1);
    }

    /** Returns the slot of each of its values. */
    public Slot slot() {
        return elementOf(leaf());
    }

    /** Returns how many of its steps are collections. */
    public long collections() {
        return steps.stream()
                .filter(step -> step.type().stored() instanceof ValueType.Sequence)
                .count();
    }

    /** Returns the names of its columns, joined by dots. */
    public String name() {
        return steps.stream().map(ColumnDef::name).collect(Collectors.joining("."));
    }

    /** Returns the names of its fields, joined by dots. */
    public String fieldNames() {
        return steps.stream().map(ColumnDef::fieldName).collect(Collectors.joining("."));
    }

    /** Returns the names of its fields as a part of a method's name, such as {@code PlaceCity}. */
    public String capitalized() {
        return steps.stream()
                .map(ColumnDef::fieldName)
                .map(name -> name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1))
                .collect(Collectors.joining());
    }
}
