package dev.tsubu.processor.internal.model;

/** A place that holds a value: a column, an element or a map's value. */
public record Slot(ValueType type, Presence presence) {
    public enum Presence {
        PRIMITIVE,
        REQUIRED,
        NULLABLE,
        /** An {@code Optional} of the type. */
        OPTIONAL
    }

    public boolean takesNil() {
        return presence == Presence.NULLABLE || presence == Presence.OPTIONAL;
    }
}
