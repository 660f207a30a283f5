package dev.tsubu.cli.json;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.spi.RowReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes MessagePack arrays and maps apart and puts them together. A map's parts are its keys and values in turn. */
public final class Containers {
    private Containers() {}

    static RawValue of(ValueKind kind, List<RawValue> parts) {
        return kind == ValueKind.MAP ? RawValue.mapOf(parts) : RawValue.arrayOf(parts);
    }

    static RawValue mapOf(Map<RawValue, RawValue> entries) {
        List<RawValue> parts = new ArrayList<>();
        entries.forEach((key, value) -> Collections.addAll(parts, key, value));
        return of(ValueKind.MAP, parts);
    }

    /** Returns the parts, or null unless the value is of that kind and putting them together gives it back. */
    static @Nullable List<RawValue> exactPartsOf(RawValue value, ValueKind kind) {
        List<RawValue> parts = value.kind() == kind ? value.parts() : null;
        return parts != null && of(kind, parts).equals(value) ? parts : null;
    }

    /** Returns the bytes as a value, or null unless they are exactly one, within the limit on nesting. */
    public static @Nullable RawValue valueOf(byte[] bytes) {
        try {
            RowReader in = new RowReader(bytes);
            in.skipValue();
            in.expectEnd();
            return RawValue.of(bytes);
        } catch (CorruptRowException malformed) {
            return null;
        }
    }
}
