package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.Member;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;

/**
 * A column, an enum constant or a subtype that a model no longer has, and that old rows may still hold.
 *
 * @param owner the type that had it, or {@link ModelDescriptor#ROW}
 */
record Removed(StoredType owner, String name, StoredKey storedKey) implements Member {}
