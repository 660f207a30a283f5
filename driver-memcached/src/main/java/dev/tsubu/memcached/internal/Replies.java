package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The bytes that a server has sent and no request has taken yet, read in place as lines and blocks of data.
 *
 * <p>The message of a {@link ProtocolException}, here and in the requests, is worded to follow "it answered".
 */
final class Replies {
    // A key of 4 KiB and the numbers after it.
    private static final int LONGEST_LINE = 5000;

    private final byte[] bytes;
    private int position;
    private int limit;
    // What is left of the current line, without its CR LF.
    private int cursor;
    private int lineEnd;

    Replies(int mostBytesAtOnce) {
        bytes = new byte[LONGEST_LINE + mostBytesAtOnce];
    }

    /** Adds bytes, once everything but the start of a line has been taken. */
    void append(ByteBuffer more) {
        int kept = limit - position;
        System.arraycopy(bytes, position, bytes, 0, kept);
        position = 0;
        limit = kept + more.remaining();
        more.get(bytes, kept, more.remaining());
    }

    boolean hasRemaining() {
        return position < limit;
    }

    /** Moves as much data as has come into {@code value} from {@code offset} on, and returns how much that was. */
    int takeData(byte[] value, int offset) {
        int count = Math.min(limit - position, value.length - offset);
        System.arraycopy(bytes, position, value, offset, count);
        position += count;
        return count;
    }

    /** Makes the next line the current one, or returns false if its end has not come yet. */
    boolean nextLine() throws ProtocolException {
        int end = position;
        while (end < limit && bytes[end] != '\n') {
            end++;
        }
        if (end - position > LONGEST_LINE) {
            throw new ProtocolException("a line that is too long");
        }
        if (end == limit) {
            return false;
        }
        if (end == position || bytes[end - 1] != '\r') {
            throw new ProtocolException("a line without CR");
        }
        cursor = position;
        lineEnd = end - 1;
        position = end + 1;
        return true;
    }

    boolean atLineEnd() {
        return cursor == lineEnd;
    }

    /** Returns whether this is all that is left of the line. */
    boolean isRest(byte[] text) {
        return Arrays.equals(bytes, cursor, lineEnd, text, 0, text.length);
    }

    /** Passes the line's next word and the space after it, if it is this word. */
    boolean skipWord(byte[] word) {
        int end = cursor + word.length;
        if (end > lineEnd
                || (end < lineEnd && bytes[end] != ' ')
                || !Arrays.equals(bytes, cursor, end, word, 0, word.length)) {
            return false;
        }
        cursor = Math.min(end + 1, lineEnd);
        return true;
    }

    /** Takes the line's next word, which must be an unsigned number. */
    long number() throws ProtocolException {
        int end = cursor;
        long number = 0;
        for (; end < lineEnd && bytes[end] >= '0' && bytes[end] <= '9'; end++) {
            number = number * 10 + (bytes[end] - '0');
        }
        if (end == cursor || (end < lineEnd && bytes[end] != ' ')) {
            throw new ProtocolException("a word in place of a number");
        }
        cursor = Math.min(end + 1, lineEnd);
        return number;
    }

    /** Returns what is left of the line, with a character for each byte. */
    String restOfLine() {
        return new String(bytes, cursor, lineEnd - cursor, ISO_8859_1);
    }
}
