package dev.tsubu.internal.schema;

/**
 * A column or an enum constant that a model no longer has, and that old rows may still hold.
 *
 * @param owner the {@link StoredType.StructRef} or {@link StoredType.EnumRef} that had it, or {@link #ROW}
 */
record Removed(StoredType owner, String name, StoredKey storedKey) implements Member {
    /** Stands for the model's own row. No Java type has an empty name. */
    static final StoredType ROW = new StoredType.StructRef("");
}
