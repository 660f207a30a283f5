package dev.tsubu.internal.index.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.internal.format.KeyText;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnPath;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.spi.RowReader;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The text that stands for an indexed value in the key of its claim or its set. Equal values have equal text. */
final class IndexValues {
    private static final int LONGEST = 200;
    private static final char DOTLESS_I = 'ı';

    private IndexValues() {}

    /** Returns the text of one column's value. */
    static String part(RawValue value, StoredType type, boolean ignoreCase) {
        String plain = plain(value, type);
        return KeyText.escape(ignoreCase ? fold(plain) : plain);
    }

    /** Returns the text of the {@linkplain #part parts} together. A simple index has one, and so escapes no comma. */
    static String text(List<String> parts, boolean simple) {
        String text = simple
                ? parts.get(0)
                : parts.stream().map(IndexValues::withoutCommas).collect(Collectors.joining(","));
        return text.length() <= LONGEST ? text : "%~" + sha256(text);
    }

    /** Returns what names an index in the store: its kind, its columns and its order. */
    static String idOf(IndexDescriptor index, boolean simple) {
        String kind = index.unique() ? (index.ignoreCase() ? "i:" : "u:") : "o:";
        ColumnPath order = index.orderBy();
        return (simple ? kind : kind.toUpperCase(Locale.ROOT))
                + index.columns().stream().map(path -> text(path, simple)).collect(Collectors.joining(","))
                + (index.unique() ? "" : ":" + (order == null ? "" : text(order, simple)));
    }

    /**
     * Returns whether two texts differ only in case. That is stricter than having one claim: upper case makes the dotless
     * i a plain I, so the two letters share their claims, which are stored and must stay as they are.
     */
    static boolean equalIgnoringCase(String one, String other) {
        return fold(one).equals(fold(other))
                && fold(one.replace(DOTLESS_I, ' ')).equals(fold(other.replace(DOTLESS_I, ' ')));
    }

    // Lower first, because a few capitals, such as the sharp s, have no other way to their small letter's capital.
    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    private static String withoutCommas(String escaped) {
        return escaped.replace(",", "%2C");
    }

    private static String text(ColumnPath path, boolean simple) {
        return path.keys().stream()
                .map(key -> simple ? text(key) : withoutCommas(text(key)).replace("/", "%2F"))
                .collect(Collectors.joining("/"));
    }

    /** Returns the text of a column's stored key in the id of an index. The dot tells the name "1" from the id 1. */
    private static String text(StoredKey key) {
        return key instanceof StoredKey.Id id
                ? Long.toString(id.id())
                : "." + KeyText.escape(((StoredKey.Name) key).name());
    }

    private static String plain(RawValue value, StoredType type) {
        RowReader in = value.reader();
        if (!(type instanceof StoredType.Scalar scalar)) {
            return value.kind() == ValueKind.INTEGER ? Long.toString(in.readLong()) : in.readString();
        }
        return switch (scalar) {
            case BOOLEAN -> Boolean.toString(in.readBoolean());
            case BYTE, SHORT, INT, LONG -> Long.toString(in.readLong());
            // Double.toString has changed between JDKs, and a stored key must not.
            case FLOAT, DOUBLE -> HexFormat.of().toHexDigits(Double.doubleToLongBits(in.readDouble() + 0.0));
            case BYTES -> HexFormat.of().formatHex(in.readBytes());
            case UUID -> in.readUuid().toString();
            case INSTANT, DATE -> in.readInstant().toString();
            case BIG_DECIMAL, BIG_INTEGER ->
                Decimal.of(in.readBigNumber(BigDecimal::new, "number")).toString();
            case CHAR, STRING, URI, DURATION, PERIOD, CURRENCY, LOCALE, ZONE_ID, ZONE_OFFSET -> in.readString();
            case YEAR, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, OFFSET_TIME -> in.readString();
            case LOCAL_DATE_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> in.readString();
        };
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
