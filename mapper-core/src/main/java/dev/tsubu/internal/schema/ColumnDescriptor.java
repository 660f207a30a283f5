package dev.tsubu.internal.schema;

import org.jspecify.annotations.Nullable;

/**
 * One column.
 *
 * @param name its {@code @Column(name)}, else its field's name in snake case; also when it is stored by id
 * @param type what is stored, after any converter
 * @param key whether it is a part of the row's key
 * @param defaultValue the text of its {@code @Default}
 */
public record ColumnDescriptor(
        String name,
        StoredKey storedKey,
        StoredType type,
        boolean key,
        Nullness nullness,
        @Nullable String defaultValue)
        implements Member {

    /** Returns whether a row that lacks this column cannot be read. */
    public boolean mustBeStored() {
        return nullness == Nullness.REQUIRED && defaultValue == null;
    }

    /** Whether a column takes null, and what it reads as when a row lacks it and it has no default. */
    public enum Nullness {
        /** Takes null, and reads as null. */
        NULLABLE,
        /** Takes no null, and reads as zero or false. */
        PRIMITIVE,
        /** Takes no null, and a row without it is corrupt. */
        REQUIRED
    }
}
