package dev.tsubu.internal.index.definition;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.IndexedColumn;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored values of one row's columns. Indexes go by these and not by the decoded row, so that a schema that does
 * not know an enum constant still finds the entry that a newer one made.
 */
public final class RowValues {
    private final Rows<?, ?> rows;
    private final RowKey<?> key;
    private final RawMap stored;
    private final Supplier<byte[]> withDefaults;

    private RowValues(Rows<?, ?> rows, RowKey<?> key, RawMap stored, Supplier<byte[]> withDefaults) {
        this.rows = rows;
        this.key = key;
        this.stored = stored;
        this.withDefaults = withDefaults;
    }

    public static <K, R> RowValues of(Rows<K, R> rows, StoredRow<K, R> row) {
        return new RowValues(rows, row.key(), row.map(), () -> rows.encode(row.decode()));
    }

    public static <K, R> RowValues of(Rows<K, R> rows, RowKey<K> key, byte[] row) {
        return new RowValues(rows, key, RawMap.parse(row), () -> rows.encode(rows.decode(key, row)));
    }

    RowKey<?> key() {
        return key;
    }

    /** Returns the values of an indexed column that are not null: at most one, unless it is a collection. */
    public List<RawValue> valuesOf(IndexedColumn column) {
        return column.valuesIn(get(column.root()));
    }

    /** Returns a column's value, or null if that is null. */
    public @Nullable RawValue get(ColumnDescriptor column) {
        if (column.key()) {
            return keyPart(rows, key, column);
        }
        RawValue value = stored.get(column.storedKey());
        if (column.isMissing(value) && column.fallback().isPresent()) {
            value = RawMap.parse(withDefaults.get()).get(column.storedKey());
        }
        return value == null || value.kind() == ValueKind.NIL ? null : value;
    }

    /** Returns the bytes by which a key sorts: part by part, integers as numbers. */
    public static byte[] sortBytes(Rows<?, ?> rows, RowKey<?> key) {
        SortBytes sort = new SortBytes();
        rows.model().keyColumns().forEach(column -> sort.add(keyPart(rows, key, column), column.type()));
        return sort.toByteArray();
    }

    private static RawValue keyPart(Rows<?, ?> rows, RowKey<?> key, ColumnDescriptor column) {
        List<String> parts = rows.format().splitKey(key.text());
        String part = parts.get(rows.model().keyColumns().indexOf(column));
        if (column.type() instanceof StoredType.EnumRef ref) {
            EnumDescriptor type = Objects.requireNonNull(rows.model().enums().get(ref.name()));
            boolean named = type.constants().stream()
                    .anyMatch(constant -> constant.storedKey().equals(new StoredKey.Name(part)));
            return !named && part.matches("[1-9][0-9]{0,17}") ? RawValue.of(Long.parseLong(part)) : text(part);
        }
        return switch ((StoredType.Scalar) column.type()) {
            case BYTE, SHORT, INT, LONG -> RawValue.of(Long.parseLong(part));
            case UUID -> RawValue.written(out -> out.writeUuid(UUID.fromString(part)));
            case BOOLEAN -> RawValue.written(out -> out.writeBoolean(Boolean.parseBoolean(part)));
            case INSTANT, DATE -> RawValue.written(out -> out.writeInstant(Instant.parse(part)));
            case STRING, CURRENCY, LOCALE, ZONE_ID, ZONE_OFFSET -> text(part);
            case YEAR, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, LOCAL_DATE_TIME -> text(part);
            case FLOAT,
                    DOUBLE,
                    BIG_DECIMAL,
                    BIG_INTEGER,
                    CHAR,
                    BYTES,
                    URI,
                    DURATION,
                    PERIOD,
                    OFFSET_TIME,
                    OFFSET_DATE_TIME,
                    ZONED_DATE_TIME ->
                throw new IllegalArgumentException(
                        "The column " + column.name() + " is of a type that no key can have");
        };
    }

    private static RawValue text(String text) {
        return RawValue.written(out -> out.writeString(text));
    }
}
