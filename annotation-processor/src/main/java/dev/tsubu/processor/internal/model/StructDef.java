package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/**
 * A model's row, or an embedded type.
 *
 * @param lineage its superclasses, from the top down, and then itself
 * @param columns in declaration order, inherited ones first
 */
public record StructDef(
        TypeElement type,
        List<TypeElement> lineage,
        boolean ignoreNull,
        List<ColumnDef> columns,
        Creation creation,
        List<StoredKey> retired,
        boolean usesLombok) {

    public boolean isRecord() {
        return type.getKind() == ElementKind.RECORD;
    }

    /** Returns the column for each parameter of a constructor. */
    public List<ColumnDef> columns(Creation.Constructor constructor) {
        return constructor.fields().stream()
                .flatMap(field ->
                        columns.stream().filter(column -> column.field().equals(field)))
                .toList();
    }

    public List<ColumnDef> columns(ColumnDef.Role role) {
        return columns.stream().filter(column -> column.role() == role).toList();
    }
}
