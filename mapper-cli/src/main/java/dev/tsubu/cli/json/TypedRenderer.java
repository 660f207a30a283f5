package dev.tsubu.cli.json;

import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        }
        return type.accept(new StoredType.Visitor<Optional<Json>>() {
                    @Override
                    public Optional<Json> scalar(Scalar scalar) {
                        return Optional.ofNullable(ScalarJson.toJson(scalar, value))
                                .or(() -> text.print(scalar, value).map(otherEncoding -> TaggedJson.toJson(value)));
                    }

                    @Override
                    public Optional<Json> list(StoredType.ListOf list) {
                        return Optional.ofNullable(array(list.element(), list.nullable(), value));
                    }

                    @Override
                    public Optional<Json> set(StoredType.SetOf set) {
                        return Optional.ofNullable(array(set.element(), set.nullable(), value));
                    }

                    @Override
                    public Optional<Json> map(StoredType.MapOf map) {
                        return Optional.ofNullable(renderMap(map, value));
                    }

                    @Override
                    public Optional<Json> enumeration(StoredType.EnumRef ref) {
                        return text.print(ref, value).map(Json.Text::new);
                    }

                    @Override
                    public Optional<Json> struct(StoredType.StructRef ref) {
                        return Optional.ofNullable(members(model.struct(ref), value))
                                .filter(members -> TypedParser.missing(model.struct(ref), value) == null)
                                .map(Json.Obj::new);
                    }

                    @Override
                    public Optional<Json> sealed(StoredType.SealedRef ref) {
                        return subtype(model.sealed(ref), value);
                    }
                })
                .orElse(null);
    }

    /** Returns an object whose one member is named for the subtype, and holds its columns. */
    private Optional<Json> subtype(SealedDescriptor type, RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.ARRAY);
        if (parts == null || parts.size() != 2) {
            return Optional.empty();
        }
        return type.subtypes().stream()
                .filter(subtype -> RawValue.of(subtype.storedKey()).equals(parts.get(0)))
                .findFirst()
                .flatMap(subtype -> Optional.ofNullable(render(subtype.struct(), false, parts.get(1)))
                        .map(columns -> Json.of(subtype.name(), columns)));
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

    private @Nullable Json renderMap(StoredType.MapOf type, RawValue value) {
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
