package dev.tsubu.internal.format.perl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.StoredKey;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A value as Perl sees it: a string of bytes, whichever way it was packed.
 *
 * <p>Such a string is held here one byte to a {@code char}, so that it sorts and matches as it does in Perl.
 */
final class PerlScalar {
    private static final int DIGITS = 15;
    private static final MathContext ROUNDING = new MathContext(DIGITS, RoundingMode.HALF_EVEN);
    private static final int FIXSTR = 0xa0;
    private static final int STR8 = 0xd9;
    private static final int STR16 = 0xda;
    private static final int STR32 = 0xdb;
    private static final int BIN8 = 0xc4;
    private static final int BIN16 = 0xc5;
    private static final int BIN32 = 0xc6;
    private static final int UINT8 = 0xcc;
    private static final int UINT32 = 0xce;
    private static final int UINT64 = 0xcf;
    private static final int NIL = 0xc0;

    private PerlScalar() {}

    /** Returns the string that Perl makes of a value, or null for nil, a collection or an extension. */
    static @Nullable String text(RawValue value) {
        byte[] bytes = value.bytes();
        int code = bytes[0] & 0xff;
        return switch (value.kind()) {
            case BOOLEAN -> value.reader().readBoolean() ? "1" : "0";
            case INTEGER ->
                code == UINT64
                        ? Long.toUnsignedString(ByteBuffer.wrap(bytes).getLong(1))
                        : Long.toString(value.reader().readLong());
            case FLOAT -> text(value.reader().readDouble());
            case STRING, BINARY -> {
                int header = switch (code) {
                    case STR8, BIN8 -> 2;
                    case STR16, BIN16 -> 3;
                    case STR32, BIN32 -> 5;
                    default -> 1;
                };
                yield new String(bytes, header, bytes.length - header, ISO_8859_1);
            }
            default -> null;
        };
    }

    static String text(StoredKey key) {
        return key instanceof StoredKey.Name name
                ? new String(name.name().getBytes(UTF_8), ISO_8859_1)
                : Long.toString(((StoredKey.Id) key).id());
    }

    /** Returns a double as Perl prints it, or with more digits where those 15 would read back as another number. */
    static String exactText(double number) {
        String perls = text(number);
        if (!Double.isFinite(number) || Double.compare(Double.parseDouble(perls), number) == 0) {
            return perls;
        }
        return number == 0 ? "-0.0" : text(BigDecimal.valueOf(number));
    }

    private static String text(double number) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "NaN" : number > 0 ? "Inf" : "-Inf";
        }
        return text(new BigDecimal(number).round(ROUNDING));
    }

    /** Perl lays out a double as C's {@code %.15g} does, which Java's {@code %g} is not. */
    private static String text(BigDecimal number) {
        BigDecimal rounded = number.stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < DIGITS) {
            return rounded.toPlainString();
        }
        return rounded.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** Packs a string as str, but never as str8, which the fallback reader does not know. */
    static RawValue asStr(String text) {
        int length = text.length();
        ByteBuffer header = ByteBuffer.allocate(5);
        if (length < 32) {
            header.put((byte) (FIXSTR | length));
        } else if (length <= 0xffff) {
            header.put((byte) STR16).putShort((short) length);
        } else {
            header.put((byte) STR32).putInt(length);
        }
        ByteBuffer packed = ByteBuffer.allocate(header.position() + length);
        return RawValue.of(
                packed.put(header.flip()).put(text.getBytes(ISO_8859_1)).array());
    }

    static RawValue asBin(String text) {
        return RawValue.written(out -> out.writeBytes(text.getBytes(ISO_8859_1)));
    }

    /** Returns whether Data::Model's fallback reader knows this value's encoding. */
    static boolean suitsFallbackReader(RawValue value) {
        int code = value.bytes()[0] & 0xff;
        return code < 0x80
                || (code >= FIXSTR && code <= NIL)
                || (code >= UINT8 && code <= UINT32)
                || code == STR16
                || code == STR32;
    }
}
