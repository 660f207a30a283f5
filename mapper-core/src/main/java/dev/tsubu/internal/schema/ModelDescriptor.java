package dev.tsubu.internal.schema;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a model is stored.
 *
 * @param name the model's name in keys
 * @param row its columns in declaration order, key columns included and the version left out
 * @param expiresAt the stored key of the column that says when a row expires
 * @param structs each embedded type that the row reaches, by the name that {@link StoredType.StructRef} gives
 * @param enums each enum that the row reaches, by the name that {@link StoredType.EnumRef} gives
 * @param sealedTypes each sealed type that the row reaches, by the name that {@link StoredType.SealedRef} gives
 */
public record ModelDescriptor(
        String name,
        boolean stripKeys,
        boolean versioned,
        @Nullable Duration ttl,
        @Nullable StoredKey expiresAt,
        StructDescriptor row,
        List<IndexDescriptor> indexes,
        Map<String, StructDescriptor> structs,
        Map<String, EnumDescriptor> enums,
        Map<String, SealedDescriptor> sealedTypes) {

    /** Stands for the model's own row where a type is needed. No Java type has an empty name. */
    public static final StoredType.StructRef ROW = new StoredType.StructRef("");

    /** Returns the key columns, in key order. */
    public List<ColumnDescriptor> keyColumns() {
        return row.keyColumns();
    }

    /** Returns the columns that an index matches or is sorted by. */
    public List<IndexedColumn> indexedColumns() {
        return indexes.stream()
                .flatMap(index -> index.paths().stream())
                .distinct()
                .map(this::indexed)
                .toList();
    }

    /** Returns the column that one of this model's indexes refers to. */
    public IndexedColumn indexed(ColumnPath path) {
        return IndexedColumn.at(this, path).orElseThrow();
    }

    /** Returns the embedded type that one of this model's columns refers to. */
    public StructDescriptor struct(StoredType.StructRef type) {
        return Objects.requireNonNull(structs.get(type.name()), type.name());
    }

    /** Returns the sealed type that one of this model's columns refers to. */
    public SealedDescriptor sealed(StoredType.SealedRef type) {
        return Objects.requireNonNull(sealedTypes.get(type.name()), type.name());
    }

    /** Returns the enum that one of this model's columns refers to. */
    public EnumDescriptor enumeration(StoredType.EnumRef type) {
        return Objects.requireNonNull(enums.get(type.name()), type.name());
    }
}
