package dev.tsubu.internal.schema;

import java.util.List;
import java.util.Optional;

/** The subtypes of a sealed type, and the ids that it has retired. */
public record SealedDescriptor(List<Subtype> subtypes, List<StoredKey> retired) {
    /** What is stored for an {@code @UnknownValue} subtype that has no id of its own. */
    public static final StoredKey NO_ID = new StoredKey.Id(0);

    /** Returns the subtype that is stored under {@code key}. */
    public Optional<Subtype> subtype(StoredKey key) {
        return subtypes.stream()
                .filter(subtype -> subtype.storedKey().equals(key))
                .findFirst();
    }

    /**
     * One subtype.
     *
     * @param storedKey always an id
     * @param struct its columns
     * @param unknown whether unrecognised subtypes read as this one, which then has no columns
     */
    public record Subtype(String name, StoredKey storedKey, StoredType.StructRef struct, boolean unknown)
            implements Member {}
}
