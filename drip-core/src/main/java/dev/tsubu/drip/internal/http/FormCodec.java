package dev.tsubu.drip.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A body: lines, each encoded as an HTML form is, which is what {@code curl -d} sends.
 *
 * <p>It escapes by hand because values are up to 17 MiB of arbitrary bytes, and {@link java.net.URLEncoder} makes
 * several objects for every few of them.
 */
final class FormCodec {
    /** Enough for a full batch of entries that have all the tags and conditions allowed. */
    static final int MAX_FIELDS = 1 << 19;

    private static final Pattern NAME = Pattern.compile("[\\w-]{1,32}");
    private static final byte[] HEX = "0123456789ABCDEF".getBytes(ISO_8859_1);
    /** How many bytes each byte takes in a body. */
    private static final int[] WIDTHS =
            IntStream.range(0, 256).map(b -> isPlain((byte) b) ? 1 : 3).toArray();

    private FormCodec() {}

    static byte[] encode(List<Form> lines) {
        // Measured first, since a buffer that doubles would take several times the heap.
        byte[] body = new byte
                [Math.toIntExact(
                        lines.stream().mapToLong(FormCodec::encodedLength).sum())];
        int at = 0;
        for (Form line : lines) {
            int start = at;
            for (Map.Entry<String, List<byte[]>> field : line.fields().entrySet()) {
                byte[] name = field.getKey().getBytes(ISO_8859_1);
                for (byte[] value : field.getValue()) {
                    if (at > start) {
                        body[at++] = '&';
                    }
                    System.arraycopy(name, 0, body, at, name.length);
                    body[at + name.length] = '=';
                    at = escape(value, body, at + name.length + 1);
                }
            }
            body[at++] = '\n';
        }
        return body;
    }

    /** Returns the lines that are not blank, or throws {@link IllegalArgumentException}. */
    static List<Form> decode(byte[] body) {
        List<Form> lines = new ArrayList<>();
        Form line = new Form();
        int count = 0;
        int start = 0;
        for (int end = 0; end <= body.length; end++) {
            boolean endsLine = end == body.length || body[end] == '\n' || body[end] == '\r';
            if (!endsLine && body[end] != '&') {
                continue;
            }
            if (end > start) {
                if (++count > MAX_FIELDS) {
                    throw new IllegalArgumentException("A body has at most " + MAX_FIELDS + " fields");
                }
                addField(body, start, end, line);
            }
            if (endsLine && !line.fields().isEmpty()) {
                lines.add(line);
                line = new Form();
            }
            start = end + 1;
        }
        return lines;
    }

    private static void addField(byte[] body, int start, int end, Form line) {
        int equals = start;
        while (equals < end && body[equals] != '=') {
            equals++;
        }
        String name = new String(body, start, equals - start, ISO_8859_1);
        if (equals == end || !NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The field at byte " + start + " is not name=value; a body is form-encoded, as curl -d sends it");
        }
        line.add(name, unescape(body, equals + 1, end));
    }

    private static long encodedLength(Form line) {
        long length = 0;
        for (Map.Entry<String, List<byte[]>> field : line.fields().entrySet()) {
            for (byte[] value : field.getValue()) {
                // With the = and what ends the field.
                length += field.getKey().length() + 2;
                for (byte b : value) {
                    length += WIDTHS[b & 0xFF];
                }
            }
        }
        return Math.max(length, 1);
    }

    /** Returns the offset after the value. */
    private static int escape(byte[] value, byte[] body, int start) {
        int at = start;
        for (byte b : value) {
            if (WIDTHS[b & 0xFF] == 1) {
                body[at++] = b;
            } else {
                body[at++] = '%';
                body[at++] = HEX[(b >> 4) & 0xF];
                body[at++] = HEX[b & 0xF];
            }
        }
        return at;
    }

    private static boolean isPlain(byte b) {
        // The first range is - . / the digits and :
        return (b >= '-' && b <= ':') || (b >= 'a' && b <= 'z') || (b >= 'A' && b <= 'Z') || b == '_';
    }

    private static byte[] unescape(byte[] body, int start, int end) {
        byte[] value = new byte[end - start];
        int length = 0;
        int i = start;
        while (i < end) {
            byte b = body[i++];
            if (b == '%') {
                if (i + 2 > end || !HexFormat.isHexDigit(body[i]) || !HexFormat.isHexDigit(body[i + 1])) {
                    throw new IllegalArgumentException(
                            "The % at byte " + (i - 1) + " starts no escape; write it as %25");
                }
                value[length++] = (byte) (HexFormat.fromHexDigit(body[i]) << 4 | HexFormat.fromHexDigit(body[i + 1]));
                i += 2;
            } else {
                value[length++] = b == '+' ? (byte) ' ' : b;
            }
        }
        return length == value.length ? value : Arrays.copyOf(value, length);
    }
}
