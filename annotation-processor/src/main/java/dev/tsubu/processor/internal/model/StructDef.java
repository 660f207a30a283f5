package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * A model's row, or an embedded type.
 *
 * @param columns in declaration order, inherited ones first
 * @param constructorFields the field that each parameter of the constructor sets
 */
public record StructDef(
        TypeElement type,
        boolean ignoreNull,
        List<ColumnDef> columns,
        List<VariableElement> constructorFields,
        List<StoredKey> retired,
        boolean usesLombok) {

    public List<ColumnDef> columns(ColumnDef.Role role) {
        return columns.stream().filter(column -> column.role() == role).toList();
    }
}
