package dev.tsubu.processor.internal.model;

import java.time.Duration;
import java.util.List;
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
        List<IndexDef> indexes,
        List<StructDef> structs,
        List<EnumDef> enums,
        List<SealedDef> sealedTypes) {

    public TypeElement type() {
        return row.type();
    }

    public List<ColumnDef> keys() {
        return row.columns(ColumnDef.Role.KEY);
    }

    /** Returns whether an index's entries depend on a column of the row or of an embedded type. */
    public boolean isInAnIndex(ColumnDef column) {
        return indexes.stream()
                .flatMap(index -> index.paths().stream())
                .anyMatch(path -> path.steps().contains(column));
    }

    public boolean usesLombok() {
        return row.usesLombok() || structs.stream().anyMatch(StructDef::usesLombok);
    }
}
