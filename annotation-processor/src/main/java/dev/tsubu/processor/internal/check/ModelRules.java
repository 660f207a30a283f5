package dev.tsubu.processor.internal.check;

import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;

/** Checks a model that has been read. */
public final class ModelRules {
    private final ModelDef model;
    private final Problems problems;

    private ModelRules(ModelDef model, Problems problems) {
        this.model = model;
        this.problems = problems;
    }

    public static void check(ModelDef model, Problems problems) {
        ModelRules rules = new ModelRules(model, problems);
        rules.name();
        rules.keys();
        rules.version();
        rules.expiresAt();
        IndexRules.check(model, problems);
        rules.struct(model.row());
        model.structs().forEach(rules::struct);
        model.enums().forEach(rules::enumeration);
        model.sealedTypes().forEach(def -> SealedRules.check(model, def, problems));
    }

    private void name() {
        if (!model.name().matches("[A-Za-z0-9_.-]+")) {
            problems.add(
                    model.type(),
                    Tag.BAD_NAME,
                    "%s would be '%s' in keys, where a name must match [A-Za-z0-9_.-]+. Set @Model(realName) to one"
                            + " that does.",
                    model.name());
        }
    }

    private void keys() {
        if (model.keys().isEmpty()) {
            problems.add(model.type(), Tag.NO_KEY, "%s has no key, so its rows cannot be found. Mark a column @Key.");
        }
        for (ColumnDef key : model.keys()) {
            ValueType type = key.type();
            if (key.slot().takesNil() || key.defaultValue() != null) {
                problems.add(
                        key.field(),
                        Tag.BAD_KEY,
                        "%s is a key, which every row has. It cannot be @Nullable or Optional, or have a @Default.");
            } else if (type.isValid() && !isKeyPart(type)) {
                problems.add(
                        key.field(),
                        Tag.BAD_KEY,
                        "%s is a key, so it must be text, an integer, a boolean, a UUID, an enum, an Instant, a local"
                                + " date or time, or an @Inline record of one. Change its type, or @Convert it to one.");
            }
        }
    }

    private static boolean isKeyPart(ValueType type) {
        return type.stored() instanceof ValueType.Simple simple ? Scalars.isKeyPart(simple.scalar()) : type.isAtom();
    }

    private void version() {
        for (ColumnDef version : atMostOne(Role.VERSION, Tag.BAD_VERSION, "@Version")) {
            if (!(version.type() instanceof ValueType.Simple && version.type().isStoredAs(Scalar.LONG, Scalar.INT))
                    || version.slot().presence() == Slot.Presence.OPTIONAL) {
                problems.add(
                        version.field(),
                        Tag.BAD_VERSION,
                        "%s is a @Version, so it must be a long, an int, a Long or an Integer.");
            }
        }
    }

    private void expiresAt() {
        for (ColumnDef column : atMostOne(Role.EXPIRES_AT, Tag.BAD_EXPIRES_AT, "@ExpiresAt")) {
            if (column.type().isValid()
                    && (!column.type().isStoredAs(Scalar.INSTANT, Scalar.DATE) || column.defaultValue() != null)) {
                problems.add(
                        column.field(),
                        Tag.BAD_EXPIRES_AT,
                        "%s is an @ExpiresAt, so it must be an Instant with no @Default.");
            }
        }
    }

    private List<ColumnDef> atMostOne(Role role, Tag tag, String annotation) {
        List<ColumnDef> columns = model.row().columns(role);
        for (int i = 1; i < columns.size(); i++) {
            problems.add(
                    columns.get(i).field(),
                    tag,
                    "%s is a second %s, after %s. Keep one.",
                    annotation,
                    columns.get(0).field());
        }
        return columns.stream().limit(1).toList();
    }

    private void struct(StructDef struct) {
        Map<Element, StoredKey> keys = new LinkedHashMap<>();
        Map<String, ColumnDef> byName = new HashMap<>();
        for (ColumnDef column : struct.columns()) {
            if (column.role() == Role.VERSION) {
                continue;
            }
            ColumnDef namesake = byName.putIfAbsent(column.name(), column);
            if (namesake == null) {
                keys.put(column.field(), column.storedKey());
            } else {
                problems.add(
                        column.field(),
                        Tag.DUPLICATE_NAME,
                        "%s has the column name '%s', as %s does. Give one another with @Column(name).",
                        column.name(),
                        namesake.field());
            }
            DefaultRules.check(model, column, problems);
        }
        StoredKeyRules.check(keys, struct.retired(), problems);
    }

    private void enumeration(EnumDef enumeration) {
        Map<Element, StoredKey> keys = new LinkedHashMap<>();
        Element unknown = null;
        for (EnumDef.Constant constant : enumeration.constants()) {
            keys.put(constant.field(), constant.storedKey());
            if (constant.unknown() && unknown != null) {
                problems.add(
                        constant.field(),
                        Tag.BAD_UNKNOWN_VALUE,
                        "%s is a second @UnknownValue, after %s. Keep one.",
                        unknown);
            } else if (constant.unknown()) {
                unknown = constant.field();
            }
        }
        StoredKeyRules.check(keys, enumeration.retired(), problems);
    }
}
