package dev.tsubu.cli.json;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Any MessagePack value as JSON that gives the same bytes back, with no schema. */
public final class UntypedJson {
    private static final String MAP = "$map";
    private static final String ID = "#";
    private static final String NAME = "#:";
    private static final byte UINT64 = (byte) 0xcf;

    private UntypedJson() {}

    static Json toJson(RawValue value) {
        Json json = switch (value.kind()) {
            case NIL -> Json.Literal.NULL;
            case BOOLEAN -> ScalarJson.toJson(Scalar.BOOLEAN, value);
            case INTEGER -> integerJson(value);
            case FLOAT -> ScalarJson.toJson(Scalar.DOUBLE, value) instanceof Json.Num finite ? finite : null;
            case STRING -> ScalarJson.toJson(Scalar.STRING, value);
            case ARRAY -> arrayJson(value);
            case MAP -> mapJson(value);
            case BINARY, EXTENSION, RESERVED -> null;
        };
        return json == null ? TaggedJson.toJson(value) : json;
    }

    static RawValue toValue(Json json) {
        if (json instanceof Json.Obj object) {
            Json pairs = object.members().size() == 1 ? object.members().get(MAP) : null;
            if (pairs != null) {
                return Containers.of(ValueKind.MAP, partsOfPairs(pairs));
            }
            return TaggedJson.isTagged(object) ? TaggedJson.toValue(object) : mapValue(object.members());
        } else if (json instanceof Json.Array array) {
            return arrayValue(array, UntypedJson::toValue);
        } else if (json instanceof Json.Num number) {
            return number.isInteger() ? integerValue(number) : ScalarJson.toValue(Scalar.DOUBLE, number);
        } else if (json instanceof Json.Literal) {
            return json.equals(Json.Literal.NULL) ? RawValue.NIL : ScalarJson.toValue(Scalar.BOOLEAN, json);
        }
        return ScalarJson.toValue(Scalar.STRING, json);
    }

    /**
     * Returns the name of the member that stands for a map key: {@code #2} for an id, and for a string itself or
     * {@code #:} and itself. Other keys have none.
     */
    public static @Nullable String nameOf(RawValue key, boolean escape) {
        if (ScalarJson.toJson(key.kind() == ValueKind.INTEGER ? Scalar.LONG : Scalar.STRING, key) == null) {
            return null;
        }
        if (key.kind() == ValueKind.INTEGER) {
            return ID + key.reader().readLong();
        }
        String name = key.reader().readString();
        return escape || name.startsWith(ID) || name.startsWith("$") ? NAME + name : name;
    }

    static boolean isStoredKey(String name) {
        return name.startsWith(ID);
    }

    /** Reverses {@link #nameOf}. */
    static RawValue keyOf(String name) {
        if (name.startsWith(NAME) || !name.startsWith(ID)) {
            return toValue(new Json.Text(name.startsWith(NAME) ? name.substring(NAME.length()) : name));
        }
        return ScalarText.parse(Scalar.LONG, name.substring(ID.length()))
                .orElseThrow(() -> new BadValue("write an id as #2, and a name that starts with # as #:#name"));
    }

    static RawValue mapValue(Map<String, Json> members) {
        Map<RawValue, RawValue> entries = new LinkedHashMap<>();
        members.forEach((name, json) -> BadValue.inside(name, () -> putOnce(entries, keyOf(name), toValue(json))));
        return Containers.mapOf(entries);
    }

    static RawValue putOnce(Map<RawValue, RawValue> entries, RawValue key, RawValue value) {
        if (entries.put(key, value) != null) {
            throw new BadValue("it is given twice, under two spellings");
        }
        return value;
    }

    static RawValue arrayValue(Json.Array array, Function<Json, RawValue> element) {
        List<RawValue> parts = new ArrayList<>();
        for (Json json : array.elements()) {
            parts.add(BadValue.inside("[" + parts.size() + "]", () -> element.apply(json)));
        }
        return Containers.of(ValueKind.ARRAY, parts);
    }

    /** Reads {@code [[key, value], ...]}. */
    private static List<RawValue> partsOfPairs(Json json) {
        if (!(json instanceof Json.Array pairs)) {
            throw BadValue.expected("an array of [key, value]", json);
        }
        List<RawValue> parts = new ArrayList<>();
        for (Json element : pairs.elements()) {
            String place = "[" + parts.size() / 2 + "]";
            if (!(element instanceof Json.Array pair) || pair.elements().size() != 2) {
                throw BadValue.expected("[key, value]", element).at(place);
            }
            pair.elements().forEach(part -> parts.add(BadValue.inside(place, () -> toValue(part))));
        }
        return parts;
    }

    /** Returns keys and values, given in turn, as {@code [[key, value], ...]}. */
    private static Json pairsOf(List<Json> parts) {
        List<Json> pairs = new ArrayList<>();
        for (int i = 0; i < parts.size(); i += 2) {
            pairs.add(new Json.Array(parts.subList(i, i + 2)));
        }
        return new Json.Array(pairs);
    }

    private static @Nullable Json integerJson(RawValue value) {
        byte[] bytes = value.bytes();
        return bytes[0] == UINT64 && bytes[1] < 0
                ? new Json.Num(Long.toUnsignedString(ByteBuffer.wrap(bytes).getLong(1)))
                : ScalarJson.toJson(Scalar.LONG, value);
    }

    private static RawValue integerValue(Json.Num number) {
        BigInteger value = new BigInteger(number.text());
        if (value.signum() > 0 && value.bitLength() == Long.SIZE) {
            return RawValue.of(ByteBuffer.allocate(1 + Long.BYTES)
                    .put(UINT64)
                    .putLong(value.longValue())
                    .array());
        }
        return ScalarJson.toValue(Scalar.LONG, number);
    }

    private static @Nullable Json arrayJson(RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.ARRAY);
        return parts == null
                ? null
                : new Json.Array(parts.stream().map(UntypedJson::toJson).toList());
    }

    private static @Nullable Json mapJson(RawValue value) {
        List<RawValue> parts = Containers.exactPartsOf(value, ValueKind.MAP);
        if (parts == null) {
            return null;
        }
        List<Json> json = parts.stream().map(UntypedJson::toJson).toList();
        Map<String, Json> members = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i += 2) {
            String name = nameOf(parts.get(i), false);
            if (name == null || members.put(name, json.get(i + 1)) != null) {
                return Json.of(MAP, pairsOf(json));
            }
        }
        return new Json.Obj(members);
    }
}
