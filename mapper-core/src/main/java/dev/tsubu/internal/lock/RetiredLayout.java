package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.StoredType;

/**
 * A way of writing rows that a model has given up, and that old rows still show.
 *
 * @param owner the {@link StoredType.StructRef} that was written so, or {@link Removed#ROW}
 */
record RetiredLayout(StoredType owner, Layout layout) {
    enum Layout {
        /** Null columns were left out. */
        IGNORE_NULL,
        /** Key columns were in the value too. */
        KEYS_IN_VALUE
    }
}
