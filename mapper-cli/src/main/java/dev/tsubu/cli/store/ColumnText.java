package dev.tsubu.cli.store;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.EnumDescriptor.Constant;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.util.List;
import java.util.Optional;

/**
 * One model's scalars and enum constants as text, spelled as in {@code @Default}. Each method gives nothing if its
 * input is not of the type.
 */
public final class ColumnText {
    private final ModelDescriptor model;

    public ColumnText(ModelDescriptor model) {
        this.model = model;
    }

    /** Returns the bytes that a generated codec stores for this text. A constant goes by its name or its stored key. */
    public Optional<RawValue> parse(StoredType type, String text) {
        if (type instanceof Scalar scalar) {
            return ScalarText.parse(scalar, text);
        }
        return constantsOf(type).stream()
                .filter(constant -> constant.name().equals(text))
                .findFirst()
                .map(constant -> RawValue.of(constant.storedKey()))
                .or(() -> ofKeyPart(type, text));
    }

    /** Returns the text of a stored value, in whichever encoding. */
    public Optional<String> print(StoredType type, RawValue value) {
        if (type instanceof Scalar scalar) {
            return ScalarText.print(scalar, value);
        }
        return constantOf(type, value).map(Constant::name);
    }

    /** Returns the part of a key that a key column's value makes. */
    public Optional<String> keyPart(StoredType type, RawValue value) {
        return type instanceof Scalar
                ? print(type, value)
                : constantOf(type, value).map(ColumnText::keyPart);
    }

    /** Reverses {@link #keyPart(StoredType, RawValue)}. */
    public Optional<RawValue> ofKeyPart(StoredType type, String part) {
        if (type instanceof Scalar) {
            return parse(type, part).filter(value -> print(type, value).equals(Optional.of(part)));
        }
        return constantsOf(type).stream()
                .filter(constant -> keyPart(constant).equals(part))
                .findFirst()
                .map(constant -> RawValue.of(constant.storedKey()));
    }

    private List<Constant> constantsOf(StoredType type) {
        return type instanceof StoredType.EnumRef ref ? model.enumeration(ref).constants() : List.of();
    }

    private Optional<Constant> constantOf(StoredType type, RawValue value) {
        return constantsOf(type).stream()
                .filter(constant -> RawValue.of(constant.storedKey()).equals(value))
                .findFirst();
    }

    private static String keyPart(Constant constant) {
        return constant.storedKey() instanceof StoredKey.Id id
                ? Long.toString(id.id())
                : ((StoredKey.Name) constant.storedKey()).name();
    }
}
