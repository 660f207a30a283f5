package dev.tsubu.processor.internal.check;

import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** Checks the ids and names of one type's columns, constants or subtypes. */
final class StoredKeyRules {
    private StoredKeyRules() {}

    static void check(Map<Element, StoredKey> members, List<StoredKey> retired, Problems problems) {
        long unused = 1
                + Stream.concat(members.values().stream(), retired.stream())
                        .mapToLong(key -> key instanceof StoredKey.Id id ? id.id() : 0)
                        .reduce(0, Math::max);
        // By text, because the id 2 and the name "2" are the same in a key, and to Perl.
        Map<String, Element> owners = new HashMap<>();
        members.forEach((member, key) -> {
            boolean byId = key instanceof StoredKey.Id;
            String text = key instanceof StoredKey.Id id ? Long.toString(id.id()) : ((StoredKey.Name) key).name();
            String used = byId ? "id " + text : "the name '" + text + "'";
            Element owner = owners.putIfAbsent(text, member);
            if (ScalarText.parse(Scalar.STRING, text).isEmpty()) {
                problems.add(member, Tag.BAD_NAME, "%s has a name with an unpaired surrogate, which cannot be stored.");
            } else if (owner != null) {
                problems.add(
                        member,
                        byId ? Tag.DUPLICATE_ID : Tag.DUPLICATE_NAME,
                        "%s uses %s, as %s does. One would be read as the other. Use id %d, the next unused one.",
                        used,
                        owner,
                        unused);
            } else if (retired.contains(key)) {
                problems.add(
                        member,
                        Tag.RETIRED,
                        "%s uses %s, which is retired. Stored rows would be misread. Use id %d, the next unused one.",
                        used,
                        unused);
            }
        });
    }
}
