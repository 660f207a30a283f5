package dev.tsubu.processor.internal.check;

import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.SealedDef;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.lang.model.element.Element;

/** Checks the ids of a sealed type's subtypes, and the one that unrecognised subtypes read as. */
final class SealedRules {
    private SealedRules() {}

    static void check(ModelDef model, SealedDef sealed, Problems problems) {
        Map<Element, StoredKey> ids = new LinkedHashMap<>();
        sealed.withIds().forEach(subtype -> ids.put(subtype.type(), subtype.storedKey()));
        StoredKeyRules.check(ids, sealed.retired(), problems);
        sealed.unknown().ifPresent(unknown -> {
            sealed.subtypes().stream()
                    .filter(other -> other.unknown() && !other.equals(unknown))
                    .forEach(other -> problems.add(
                            other.type(),
                            Tag.BAD_UNKNOWN_VALUE,
                            "%s is a second @UnknownValue, after %s. Keep one.",
                            unknown.type()));
            if (model.structs().stream()
                    .anyMatch(struct -> struct.type().equals(unknown.type())
                            && !struct.columns().isEmpty())) {
                problems.add(
                        unknown.type(),
                        Tag.BAD_UNKNOWN_VALUE,
                        "%s is an @UnknownValue, so there is nothing to fill its fields with. Mark a subtype that has"
                                + " no fields.");
            }
        });
    }
}
