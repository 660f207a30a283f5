package dev.tsubu.cli.json;

import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows stored values by a model's names and types. {@link TypedParser} gives the same bytes back. */
final class TypedRenderer {
    private final ModelDescriptor model;
    private final ColumnText text;

    TypedRenderer(ModelDescriptor model) {
        this.model = model;
        this.text = new ColumnText(model);
    }

    /**
     * Returns a map of columns as members, or null if it is no such map. A column that the type does not know, or whose
     * value does not fit it, goes by its stored key.
     */
    @Nullable
    Map<String, Json> members(StructDescriptor struct, RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.MAP);
        if (parts == null) {
            return null;
        }
        Map<String, Json> members = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i += 2) {
            RawValue stored = parts.get(i + 1);
            String storedName = UntypedJson.nameOf(parts.get(i), true);
            StoredKey key = storedName == null ? null : parts.get(i).asStoredKey();
            if (storedName == null || key == null) {
                return null;
            }
            ColumnDescriptor column = struct.column(key)
                    .filter(known -> !(known.key() && model.stripKeys()))
                    .orElse(null);
            Json typed = column == null ? null : render(column.type(), column.nullness() == Nullness.NULLABLE, stored);
            Json earlier = column == null || typed == null
                    ? members.put(storedName, UntypedJson.toJson(stored))
                    : members.put(column.name(), typed);
            if (earlier != null) {
                return null;
            }
        }
        return members;
    }

    /** Returns a value's JSON, or null if it is not of that type. */
    @Nullable
    Json render(StoredType type, boolean nullable, RawValue value) {
        if (value.kind() == ValueKind.NIL) {
            return nullable ? Json.Literal.NULL : null;
        } else if (type instanceof Scalar scalar) {
            Json natural = ScalarJson.toJson(scalar, value);
            return natural == null && text.print(scalar, value).isPresent() ? TaggedJson.toJson(value) : natural;
        } else if (type instanceof StoredType.ListOf list) {
            return array(list.element(), list.nullable(), value);
        } else if (type instanceof StoredType.SetOf set) {
            return array(set.element(), set.nullable(), value);
        } else if (type instanceof StoredType.MapOf map) {
            return map(map, value);
        } else if (type instanceof StoredType.StructRef ref) {
            Map<String, Json> members = members(model.struct(ref), value);
            return members == null || TypedParser.missing(model.struct(ref), value) != null
                    ? null
                    : new Json.Obj(members);
        }
        return text.print(type, value).map(Json.Text::new).orElse(null);
    }

    private @Nullable Json array(StoredType element, boolean nullable, RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.ARRAY);
        List<Json> elements = new ArrayList<>();
        for (RawValue part : parts == null ? List.<RawValue>of() : parts) {
            Json json = render(element, nullable, part);
            if (json == null) {
                return null;
            }
            elements.add(json);
        }
        return parts == null ? null : new Json.Array(elements);
    }

    private @Nullable Json map(StoredType.MapOf type, RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.MAP);
        if (parts == null) {
            return null;
        }
        Map<String, Json> members = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i += 2) {
            Json key = render(type.key(), false, parts.get(i));
            Json json = render(type.value(), type.nullable(), parts.get(i + 1));
            if (key == null || key instanceof Json.Obj || json == null) {
                return null;
            }
            members.put(key instanceof Json.Text name ? name.value() : JsonWriter.line(key), json);
        }
        return 2 * members.size() == parts.size() ? new Json.Obj(members) : null;
    }
}
