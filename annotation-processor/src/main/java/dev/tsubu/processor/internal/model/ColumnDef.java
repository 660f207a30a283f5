package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * One stored field. The version counts as one here: it has the id -1.
 */
public record ColumnDef(
        VariableElement field,
        String name,
        StoredKey storedKey,
        Slot slot,
        Role role,
        @Nullable String defaultValue,
        Access access) {

    public enum Role {
        PLAIN,
        KEY,
        VERSION,
        EXPIRES_AT
    }

    public String fieldName() {
        return field.getSimpleName().toString();
    }

    public ValueType type() {
        return slot.type();
    }

    public boolean isIntVersion() {
        return role == Role.VERSION && type().isStoredAs(Scalar.INT);
    }

    public boolean isFinal() {
        return field.getModifiers().contains(Modifier.FINAL);
    }

    /** Returns the collection, map or array that the field itself holds, outside any Optional or converter. */
    public Optional<Container> container() {
        return slot.presence() == Slot.Presence.OPTIONAL ? Optional.empty() : Container.of(slot.type());
    }
}
