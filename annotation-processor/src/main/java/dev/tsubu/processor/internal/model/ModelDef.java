package dev.tsubu.processor.internal.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A model and all the types that it reaches.
 *
 * @param name its name in keys
 * @param exported whether its class can be seen from every package
 */
public record ModelDef(
        String name,
        boolean exported,
        boolean stripKeys,
        @Nullable Duration ttl,
        StructDef row,
        List<StructDef> structs,
        List<EnumDef> enums,
        List<SealedDef> sealedTypes) {

    public TypeElement type() {
        return row.type();
    }

    public List<ColumnDef> keys() {
        return row.columns(ColumnDef.Role.KEY);
    }

    /** Finds a column by its field's name, else by its own. */
    public Optional<ColumnDef> column(String fieldOrColumn) {
        List<ColumnDef> columns = row.columns().stream()
                .filter(column -> column.role() != ColumnDef.Role.VERSION)
                .toList();
        return columns.stream()
                .filter(column -> column.fieldName().equals(fieldOrColumn))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.name().equals(fieldOrColumn))
                        .findFirst());
    }

    /** Returns whether an index's entries hold a column of the row, to match or to sort by. */
    public boolean isInAnIndex(ColumnDef column) {
        return column.index() != null
                || row.columns().stream()
                        .anyMatch(indexed -> indexed.index() != null
                                && column(indexed.index().orderBy())
                                        .filter(column::equals)
                                        .isPresent());
    }

    public boolean usesLombok() {
        return row.usesLombok() || structs.stream().anyMatch(StructDef::usesLombok);
    }
}
