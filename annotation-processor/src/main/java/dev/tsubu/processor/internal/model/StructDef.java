package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import java.util.Optional;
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

    /** Finds a column by its field's name, else by its own. */
    public Optional<ColumnDef> column(String fieldOrColumn) {
        List<ColumnDef> stored = columns.stream()
                .filter(column -> column.role() != ColumnDef.Role.VERSION)
                .toList();
        return stored.stream()
                .filter(column -> column.fieldName().equals(fieldOrColumn))
                .findFirst()
                .or(() -> stored.stream()
                        .filter(column -> column.name().equals(fieldOrColumn))
                        .findFirst());
    }

    public List<ColumnDef> columns(ColumnDef.Role role) {
        return columns.stream().filter(column -> column.role() == role).toList();
    }
}
