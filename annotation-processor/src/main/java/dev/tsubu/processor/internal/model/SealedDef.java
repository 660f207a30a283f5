package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;

/**
 * A sealed type that a model reaches.
 *
 * @param subtypes its concrete subtypes at any depth, each before any that it extends
 */
public record SealedDef(TypeElement type, List<Subtype> subtypes, List<StoredKey> retired) {
    /** Returns the subtypes that have an id of their own. */
    public List<Subtype> withIds() {
        return subtypes.stream()
                .filter(subtype -> !subtype.storedKey().equals(SealedDescriptor.NO_ID))
                .toList();
    }

    public Optional<Subtype> unknown() {
        return subtypes.stream().filter(Subtype::unknown).findFirst();
    }

    /** One of {@link ModelDef#structs()}; {@code unknown} marks the one that unrecognised subtypes read as. */
    public record Subtype(TypeElement type, StoredKey storedKey, boolean unknown) {}
}
