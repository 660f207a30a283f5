package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * One stored field. The version counts as one here: it has the id -1.
 *
 * @param getter the field or method that gives its value
 * @param setter the field or method that takes its value, or null if the constructor does
 */
public record ColumnDef(
        VariableElement field,
        String name,
        StoredKey storedKey,
        Slot slot,
        Role role,
        @Nullable String defaultValue,
        @Nullable IndexDef index,
        Element getter,
        @Nullable Element setter) {

    public enum Role {
        PLAIN,
        KEY,
        VERSION,
        EXPIRES_AT
    }

    /** A unique or an ordered index; {@code orderBy} is as the user wrote it, and empty for none. */
    public record IndexDef(boolean unique, boolean ignoreCase, String orderBy) {}

    public String fieldName() {
        return field.getSimpleName().toString();
    }

    public ValueType type() {
        return slot.type();
    }
}
