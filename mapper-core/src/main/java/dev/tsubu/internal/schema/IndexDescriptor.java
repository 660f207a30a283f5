package dev.tsubu.internal.schema;

import org.jspecify.annotations.Nullable;

/**
 * A unique or an ordered index. A column has at most one.
 *
 * @param orderBy the column that sorts an ordered index, or null to sort by the row's key
 */
public record IndexDescriptor(
        StoredKey column,
        boolean unique,
        boolean ignoreCase,
        @Nullable StoredKey orderBy) {}
