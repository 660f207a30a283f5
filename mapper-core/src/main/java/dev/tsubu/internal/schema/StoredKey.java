package dev.tsubu.internal.schema;

/** What stands for a column, an enum constant or a subtype in a stored row. */
public sealed interface StoredKey {
    /** An integer. Users' ids are 1 or more, and negative ones are the mapper's. */
    record Id(long id) implements StoredKey {}

    /** A string. */
    record Name(String name) implements StoredKey {}
}
