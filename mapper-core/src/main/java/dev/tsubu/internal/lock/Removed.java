package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.Member;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;

/**
 * A column or an enum constant that a model no longer has, and that old rows may still hold.
 *
 * @param owner the {@link StoredType.StructRef} or {@link StoredType.EnumRef} that had it, or {@link ModelDescriptor#ROW}
 */
record Removed(StoredType owner, String name, StoredKey storedKey) implements Member {}
