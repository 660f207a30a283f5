package dev.tsubu.internal.format.perl;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives Perl's untyped values the types of a model's columns.
 *
 * <p>A value that cannot take its column's type is left as it is, for the codec to refuse by name.
 */
final class FromPerl {
    private static final Pattern ID = Pattern.compile("0|[1-9][0-9]{0,17}");
    private static final Pattern LEADING_ZERO = Pattern.compile("0[0-9]+");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:[0-9]{1,400}+(?:\\.[0-9]{0,400}+)?|\\.[0-9]{1,400}+)(?:[eE][-+]?[0-9]{1,3})?");

    /**
     * One entry of a map of columns.
     *
     * @param packed its value as Perl stored it
     * @param typed its value in the native row
     */
    record Entry(RawValue packed, RawValue typed) {}

    private final ModelDescriptor model;
    private final Map<String, ColumnDescriptor> rowColumns;
    private final Map<String, Map<String, ColumnDescriptor>> structColumns = new HashMap<>();

    FromPerl(ModelDescriptor model) {
        this.model = model;
        this.rowColumns = byPerlKey(model.row());
        model.structs().forEach((name, struct) -> structColumns.put(name, byPerlKey(struct)));
    }

    /** Returns the entries of the map that {@code in} stands at, by their native keys. */
    Map<RawValue, Entry> readRow(RowReader in) {
        return readColumns(in, rowColumns);
    }

    /** Returns whether the value of the row's column {@code key} is an enum constant that Perl would respell. */
    boolean isConstantWithLeadingZero(String key, RawValue value) {
        ColumnDescriptor column = rowColumns.get(key);
        return column != null
                && column.type() instanceof StoredType.EnumRef
                && value.kind() == ValueKind.STRING
                && LEADING_ZERO.matcher(value.reader().readString()).matches();
    }

    static RawValue toMap(Map<RawValue, Entry> entries) {
        return RawValue.written(out -> {
            out.writeMapHeader(entries.size());
            entries.forEach((key, entry) -> {
                out.writeRaw(key.bytes());
                out.writeRaw(entry.typed().bytes());
            });
        });
    }

    /** Perl finds a column by its own name even when it has a rename. */
    private static Map<String, ColumnDescriptor> byPerlKey(StructDescriptor struct) {
        Map<String, ColumnDescriptor> columns = new HashMap<>();
        struct.columns().forEach(column -> columns.put(PerlScalar.text(new StoredKey.Name(column.name())), column));
        struct.columns().forEach(column -> columns.put(PerlScalar.text(column.storedKey()), column));
        return columns;
    }

    private Map<RawValue, Entry> readColumns(RowReader in, Map<String, ColumnDescriptor> columns) {
        Map<RawValue, Entry> entries = new LinkedHashMap<>();
        for (int left = in.beginMap(); left > 0; left--) {
            String key = PerlScalar.text(next(in));
            if (key == null) {
                throw new CorruptRowException("a column's key is neither a number nor a name");
            }
            RawValue value = next(in);
            ColumnDescriptor column = columns.get(key);
            if (column == null) {
                entries.put(unknownKey(key), new Entry(value, value));
            } else {
                RawValue nativeKey = RawValue.of(column.storedKey());
                if (key.equals(PerlScalar.text(column.storedKey())) || !entries.containsKey(nativeKey)) {
                    entries.put(nativeKey, new Entry(value, typed(value, column.type())));
                }
            }
        }
        in.end();
        return entries;
    }

    /** A negative number stays text, lest it be taken for one of the mapper's own keys. */
    private static RawValue unknownKey(String key) {
        return ID.matcher(key).matches() ? RawValue.of(Long.parseLong(key)) : PerlScalar.asStr(key);
    }

    private RawValue typed(RawValue value, StoredType type) {
        return switch (value.kind()) {
            case ARRAY -> typedArray(value, type);
            case MAP -> typedMap(value, type);
            default -> Objects.requireNonNullElse(typedScalar(value, type), value);
        };
    }

    private RawValue typedArray(RawValue array, StoredType type) {
        StoredType element = type instanceof StoredType.ListOf list
                ? list.element()
                : type instanceof StoredType.SetOf set ? set.element() : null;
        if (element == null) {
            return array;
        }
        RowReader in = array.reader();
        int size = in.readArrayHeader();
        return RawValue.written(out -> {
            out.writeArrayHeader(size);
            for (int i = 0; i < size; i++) {
                copyTyped(in, element, out);
            }
        });
    }

    private RawValue typedMap(RawValue map, StoredType type) {
        RowReader in = map.reader();
        if (type instanceof StoredType.StructRef struct) {
            return toMap(readColumns(in, Objects.requireNonNull(structColumns.get(struct.name()))));
        }
        if (!(type instanceof StoredType.MapOf mapType)) {
            return map;
        }
        int size = in.readMapHeader();
        return RawValue.written(out -> {
            out.writeMapHeader(size);
            for (int i = 0; i < size; i++) {
                copyTyped(in, mapType.key(), out);
                copyTyped(in, mapType.value(), out);
            }
        });
    }

    private void copyTyped(RowReader in, StoredType type, RowWriter out) {
        out.writeRaw(typed(next(in), type).bytes());
    }

    private @Nullable RawValue typedScalar(RawValue value, StoredType type) {
        String text = PerlScalar.text(value);
        if (text == null) {
            return null;
        }
        if (type instanceof StoredType.EnumRef ref) {
            return model.enumeration(ref).constants().stream()
                    .map(EnumDescriptor.Constant::storedKey)
                    .filter(key -> PerlScalar.text(key).equals(text))
                    .map(RawValue::of)
                    .findFirst()
                    .orElseGet(() -> unknownKey(text));
        }
        if (!(type instanceof StoredType.Scalar scalar)) {
            return null;
        }
        return switch (scalar) {
            case BOOLEAN -> toBoolean(text);
            case BYTE, SHORT, INT, LONG -> toInteger(value, text);
            case FLOAT, DOUBLE -> toFloating(value, text, scalar == StoredType.Scalar.FLOAT);
            case BYTES, UUID -> PerlScalar.asBin(text);
            case INSTANT -> null;
            default -> PerlScalar.asStr(text);
        };
    }

    /** Perl takes "false" and "no" as true, so only the values that it makes of a boolean are safe to read. */
    private static @Nullable RawValue toBoolean(String text) {
        return switch (text) {
            case "", "0", "1" -> RawValue.written(out -> out.writeBoolean(text.equals("1")));
            default -> null;
        };
    }

    private static @Nullable RawValue toInteger(RawValue value, String text) {
        if (!NUMBER.matcher(text).matches()) {
            return null;
        }
        BigDecimal number = isFloat(value) ? new BigDecimal(value.reader().readDouble()) : new BigDecimal(text);
        try {
            return RawValue.of(number.longValueExact());
        } catch (ArithmeticException notALong) {
            return null;
        }
    }

    private static @Nullable RawValue toFloating(RawValue value, String text, boolean single) {
        Double number = switch (text) {
            case "Inf" -> Double.POSITIVE_INFINITY;
            case "-Inf" -> Double.NEGATIVE_INFINITY;
            case "NaN" -> Double.NaN;
            default -> NUMBER.matcher(text).matches() ? Double.valueOf(text) : null;
        };
        if (number == null) {
            return null;
        }
        double exact = isFloat(value) ? value.reader().readDouble() : number;
        // Perl has only doubles, so a float column rounds them. One too large for it is left for the codec to refuse.
        double rounded = single && Float.isFinite((float) exact) ? (float) exact : exact;
        return RawValue.written(out -> out.writeDouble(rounded));
    }

    private static boolean isFloat(RawValue value) {
        return value.kind() == ValueKind.FLOAT;
    }

    static RawValue next(RowReader in) {
        return RawValue.of(in.readRaw());
    }
}
