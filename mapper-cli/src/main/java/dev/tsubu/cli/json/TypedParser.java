package dev.tsubu.cli.json;

import static java.util.stream.Collectors.joining;

import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores JSON as a model's generated codec would, or throws {@link BadValue}. Columns keep the order of the JSON. */
final class TypedParser {
    private final ModelDescriptor model;
    private final ColumnText text;

    TypedParser(ModelDescriptor model) {
        this.model = model;
        this.text = new ColumnText(model);
    }

    /** Returns a required column, other than a key, that a map of columns lacks. */
    static @Nullable ColumnDescriptor missing(StructDescriptor struct, RawValue value) {
        List<ColumnDescriptor> required = struct.columns().stream()
                .filter(column ->
                        column.nullness() == Nullness.REQUIRED && column.defaultValue() == null && !column.key())
                .toList();
        RawMap stored = required.isEmpty() ? new RawMap() : RawMap.parse(value.bytes());
        return required.stream()
                .filter(column -> stored.get(column.storedKey()) == null)
                .findFirst()
                .orElse(null);
    }

    /** Returns the column that a member stands for: by its name, else by its field's ({@code mediaType}). */
    static @Nullable ColumnDescriptor columnOf(StructDescriptor struct, String name) {
        for (ColumnDescriptor column : struct.columns()) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        List<ColumnDescriptor> alike = struct.columns().stream()
                .filter(column -> column.name().replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .toList();
        return alike.size() == 1 ? alike.get(0) : null;
    }

    /** Returns the map of these columns. A member that names a stored key, such as {@code #9}, is not checked. */
    RawValue struct(StructDescriptor struct, Map<String, Json> members) {
        Map<RawValue, RawValue> entries = new LinkedHashMap<>();
        members.forEach((name, json) -> BadValue.inside(name, () -> {
            ColumnDescriptor column = columnOf(struct, name);
            if (column != null) {
                return UntypedJson.putOnce(entries, RawValue.of(column.storedKey()), column(column, json));
            }
            if (!UntypedJson.isStoredKey(name)) {
                throw new BadValue("there is no such column; the columns are "
                        + struct.columns().stream().map(ColumnDescriptor::name).collect(joining(", ")));
            }
            return UntypedJson.putOnce(entries, UntypedJson.keyOf(name), UntypedJson.toValue(json));
        }));
        RawValue value = Containers.mapOf(entries);
        ColumnDescriptor missing = missing(struct, value);
        if (missing != null) {
            throw new BadValue("it is required, and is missing").at(missing.name());
        }
        return value;
    }

    RawValue column(ColumnDescriptor column, Json json) {
        return parse(column.type(), column.nullness() == Nullness.NULLABLE && !column.key(), json);
    }

    private RawValue parse(StoredType type, boolean nullable, Json json) {
        if (json.equals(Json.Literal.NULL)) {
            if (!nullable) {
                throw new BadValue("it cannot be null");
            }
            return UntypedJson.toValue(json);
        }
        return type.accept(new StoredType.Visitor<RawValue>() {
            @Override
            public RawValue scalar(Scalar scalar) {
                return parseScalar(scalar, json);
            }

            @Override
            public RawValue list(StoredType.ListOf list) {
                return array(list.element(), list.nullable(), json);
            }

            @Override
            public RawValue set(StoredType.SetOf set) {
                return array(set.element(), set.nullable(), json);
            }

            @Override
            public RawValue map(StoredType.MapOf map) {
                return parseMap(map, json);
            }

            @Override
            public RawValue enumeration(StoredType.EnumRef ref) {
                return constant(ref, json);
            }

            @Override
            public RawValue struct(StoredType.StructRef ref) {
                return TypedParser.this.struct(model.struct(ref), membersOf(json));
            }

            @Override
            public RawValue sealed(StoredType.SealedRef ref) {
                return subtype(model.sealed(ref), json);
            }
        });
    }

    private static Map<String, Json> membersOf(Json json) {
        if (json instanceof Json.Obj object) {
            return object.members();
        }
        throw BadValue.expected("an object", json);
    }

    /** Reads an object whose one member is named for the subtype, and holds its columns. */
    private RawValue subtype(SealedDescriptor type, Json json) {
        Map<String, Json> members = json instanceof Json.Obj object ? object.members() : Map.of();
        for (SealedDescriptor.Subtype subtype : type.subtypes()) {
            Json columns = members.get(subtype.name());
            if (columns != null && members.size() == 1) {
                RawValue struct = BadValue.inside(subtype.name(), () -> parse(subtype.struct(), false, columns));
                return Containers.of(ValueKind.ARRAY, List.of(RawValue.of(subtype.storedKey()), struct));
            }
        }
        throw BadValue.expected(
                type.subtypes().stream()
                        .map(SealedDescriptor.Subtype::name)
                        .collect(joining(" or ", "an object whose one member is ", "")),
                json);
    }

    private RawValue parseScalar(Scalar type, Json json) {
        if (!(json instanceof Json.Obj object && TaggedJson.isTagged(object))) {
            return ScalarJson.toValue(type, json);
        }
        RawValue value = TaggedJson.toValue(object);
        if (text.print(type, value).isEmpty()) {
            throw BadValue.expected(ScalarJson.describe(type), json);
        }
        return value;
    }

    private RawValue constant(StoredType.EnumRef type, Json json) {
        Optional<RawValue> value = json instanceof Json.Text name
                ? text.parse(type, name.value())
                : json instanceof Json.Num id ? text.ofKeyPart(type, id.text()) : Optional.empty();
        return value.orElseThrow(() -> BadValue.expected(
                model.enumeration(type).constants().stream()
                        .map(EnumDescriptor.Constant::name)
                        .collect(joining(", ", "one of ", "")),
                json));
    }

    private RawValue array(StoredType element, boolean nullable, Json json) {
        if (!(json instanceof Json.Array array)) {
            throw BadValue.expected("an array", json);
        }
        return UntypedJson.arrayValue(array, part -> parse(element, nullable, part));
    }

    private RawValue parseMap(StoredType.MapOf type, Json json) {
        Map<RawValue, RawValue> entries = new LinkedHashMap<>();
        membersOf(json)
                .forEach((name, part) -> BadValue.inside(name, () -> {
                    Json typed = type.key() instanceof Scalar scalar
                            ? ScalarJson.fromText(scalar, name)
                            : new Json.Text(name);
                    return UntypedJson.putOnce(
                            entries, parse(type.key(), false, typed), parse(type.value(), type.nullable(), part));
                }));
        return Containers.mapOf(entries);
    }
}
