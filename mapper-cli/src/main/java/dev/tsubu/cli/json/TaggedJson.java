package dev.tsubu.cli.json;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.util.HexFormat;
import java.util.Map;

/** The objects of one member, such as <code>{"$bin":"AAE="}</code>, that stand for scalars which JSON lacks. */
final class TaggedJson {
    static final String MSGPACK = "$msgpack";

    private static final String BIN = "$bin";
    private static final String FLOAT32 = "$float32";
    private static final String FLOAT64 = "$float64";
    private static final String TIME = "$time";
    private static final Map<String, Scalar> TYPES =
            Map.of(BIN, Scalar.BYTES, FLOAT32, Scalar.FLOAT, FLOAT64, Scalar.DOUBLE, TIME, Scalar.INSTANT);

    private TaggedJson() {}

    /** Returns the tagged form of any value, which is its bytes in hex if nothing more readable gives them back. */
    static Json toJson(RawValue value) {
        String tag = switch (value.kind()) {
            case BINARY -> BIN;
            case FLOAT -> value.bytes().length == 1 + Float.BYTES ? FLOAT32 : FLOAT64;
            case EXTENSION -> TIME;
            default -> MSGPACK;
        };
        Scalar type = TYPES.get(tag);
        Json json = type == null ? null : ScalarJson.toJson(type, value);
        return json == null ? Json.of(MSGPACK, hex(value.bytes())) : Json.of(tag, json);
    }

    static RawValue toValue(Json.Obj tagged) {
        Map.Entry<String, Json> only = tagged.members().entrySet().iterator().next();
        Scalar type = TYPES.get(only.getKey());
        if (tagged.members().size() > 1 || (type == null && !only.getKey().equals(MSGPACK))) {
            throw new BadValue("an object with a member that starts with $ has no other, and that one is $bin,"
                    + " $float32, $float64, $time, $map or $msgpack. For a name that starts with $, write #:$name");
        }
        if (type != null) {
            return ScalarJson.toValue(type, only.getValue());
        }
        RawValue value = Containers.valueOf(bytes(only.getValue()));
        if (value == null) {
            throw BadValue.expected("one MessagePack value in hex", only.getValue());
        }
        return value;
    }

    static boolean isTagged(Json.Obj object) {
        return object.members().keySet().stream().anyMatch(name -> name.startsWith("$"));
    }

    static Json hex(byte[] bytes) {
        return new Json.Text(HexFormat.of().formatHex(bytes));
    }

    static byte[] bytes(Json hex) {
        if (hex instanceof Json.Text text
                && text.value().length() % 2 == 0
                && text.value().chars().allMatch(HexFormat::isHexDigit)) {
            return HexFormat.of().parseHex(text.value());
        }
        throw BadValue.expected("hex digits", hex);
    }
}
