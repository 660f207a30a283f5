package dev.tsubu.internal.schema;

import dev.tsubu.internal.msgpack.RawValue;
import java.util.Optional;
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

    /** Returns whether what a row stores for this column, if anything, reads as its {@link #fallback}. */
    public boolean isMissing(@Nullable RawValue stored) {
        return stored == null || (stored.isNil() && nullness != Nullness.NULLABLE);
    }

    /** Returns what a row that lacks this column reads as, spelled as in {@code @Default}; empty for null. */
    public Optional<String> fallback() {
        if (defaultValue != null || nullness != Nullness.PRIMITIVE) {
            return Optional.ofNullable(defaultValue);
        }
        return Optional.of(type == StoredType.Scalar.BOOLEAN ? "false" : type == StoredType.Scalar.CHAR ? "\0" : "0");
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
