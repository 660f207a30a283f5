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
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
        return type.accept(new Typing(value));
    }

    /** Gives one value the type that it visits, or returns it as it is if it cannot take that type. */
    private final class Typing implements StoredType.Visitor<RawValue> {
        private final RawValue value;

        Typing(RawValue value) {
            this.value = value;
        }

        @Override
        public RawValue scalar(StoredType.Scalar type) {
            String text = PerlScalar.text(value);
            if (text == null) {
                return value;
            }
            RawValue typed = switch (type) {
                case BOOLEAN -> toBoolean(text);
                case BYTE, SHORT, INT, LONG -> toInteger(value, text);
                case FLOAT, DOUBLE -> toFloating(value, text, type == StoredType.Scalar.FLOAT);
                case BYTES, UUID -> PerlScalar.asBin(text);
                case INSTANT, DATE -> null;
                case CHAR,
                        STRING,
                        BIG_DECIMAL,
                        BIG_INTEGER,
                        DURATION,
                        LOCAL_DATE,
                        LOCAL_TIME,
                        LOCAL_DATE_TIME,
                        OFFSET_DATE_TIME,
                        ZONED_DATE_TIME,
                        URI,
                        YEAR,
                        YEAR_MONTH,
                        MONTH_DAY,
                        OFFSET_TIME,
                        PERIOD,
                        ZONE_ID,
                        ZONE_OFFSET,
                        CURRENCY,
                        LOCALE -> PerlScalar.asStr(text);
            };
            return Objects.requireNonNullElse(typed, value);
        }

        @Override
        public RawValue list(StoredType.ListOf type) {
            return elements(type.element());
        }

        @Override
        public RawValue set(StoredType.SetOf type) {
            return elements(type.element());
        }

        private RawValue elements(StoredType element) {
            return value.kind() == ValueKind.ARRAY
                    ? RawValue.arrayOf(value.parts().stream()
                            .map(part -> typed(part, element))
                            .toList())
                    : value;
        }

        @Override
        public RawValue map(StoredType.MapOf type) {
            if (value.kind() != ValueKind.MAP) {
                return value;
            }
            List<RawValue> parts = value.parts();
            return RawValue.mapOf(IntStream.range(0, parts.size())
                    .mapToObj(i -> typed(parts.get(i), i % 2 == 0 ? type.key() : type.value()))
                    .toList());
        }

        @Override
        public RawValue enumeration(StoredType.EnumRef type) {
            String text = PerlScalar.text(value);
            if (text == null) {
                return value;
            }
            return model.enumeration(type).constants().stream()
                    .map(EnumDescriptor.Constant::storedKey)
                    .filter(key -> PerlScalar.text(key).equals(text))
                    .map(RawValue::of)
                    .findFirst()
                    .orElseGet(() -> unknownKey(text));
        }

        @Override
        public RawValue struct(StoredType.StructRef type) {
            return value.kind() == ValueKind.MAP
                    ? toMap(readColumns(value.reader(), Objects.requireNonNull(structColumns.get(type.name()))))
                    : value;
        }

        @Override
        public RawValue sealed(StoredType.SealedRef type) {
            List<RawValue> parts = value.kind() == ValueKind.ARRAY ? value.parts() : List.of();
            if (parts.size() != 2) {
                return value;
            }
            RawValue id = typed(parts.get(0), StoredType.Scalar.LONG);
            RawValue columns = Optional.ofNullable(id.asStoredKey())
                    .flatMap(model.sealed(type)::subtype)
                    .map(subtype -> typed(parts.get(1), subtype.struct()))
                    .orElse(parts.get(1));
            return RawValue.arrayOf(List.of(id, columns));
        }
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
