package dev.tsubu.redis.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.util.RedisInputStream;

/**
 * Parses replies, so that one thread can give up in the middle of a reply and another can take over.
 *
 * <p>The stream of Jedis cannot pause in the middle of a line. So the bytes of an unfinished reply are kept, and parsed again.
 */
final class ReplyReader extends RedisInputStream {
    /** Fills a buffer with at least one byte, or throws {@link GaveUp}. */
    interface Source {
        int fill(byte[] buffer) throws IOException;
    }

    private static final int BUFFER_BYTES = 32 * 1024;

    private @Nullable ByteArrayOutputStream kept;
    private @Nullable ByteArrayInputStream replay;
    private boolean resumable;
    private int replyStart;

    ReplyReader(Source source) {
        super(InputStream.nullInputStream(), BUFFER_BYTES);
        in = new InputStream() {
            @Override
            public int read() {
                throw new UnsupportedOperationException("Jedis reads whole buffers");
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                keepUnfinishedReply();
                int replayed = replay == null ? -1 : replay.read(buffer, offset, length);
                if (replayed > 0) {
                    return replayed;
                }
                replay = null;
                return source.fill(buffer);
            }
        };
    }

    /**
     * Returns the next reply, or the server's error as an {@link ErrorReply}.
     *
     * @param mayResume whether anyone will read on after a {@link GaveUp}
     */
    @Nullable
    Object next(boolean mayResume) {
        resumable = mayResume;
        replyStart = count;
        try {
            return parse();
        } catch (GaveUp e) {
            replay = kept == null ? null : new ByteArrayInputStream(kept.toByteArray());
            count = 0;
            limit = 0;
            throw e;
        } finally {
            kept = null;
        }
    }

    boolean hasUnreadBytes() {
        return count < limit;
    }

    /** Parses protocol 2, and what tracking meets of protocol 3. The parser of Jedis has no entry point that all of its versions support. */
    private @Nullable Object parse() {
        return switch (readByte()) {
            case '$' -> parseBytes(readIntCrLf());
            case ':' -> readLongCrLf();
            case '+' -> readLineBytes();
            case '*' -> parseList(readIntCrLf());
            case '-' -> new ErrorReply(new String(readLineBytes(), UTF_8));
            case '>' -> new Push(Replies.list(parseList(readIntCrLf())));
            case '%' -> parseList(2 * readIntCrLf());
            case '=' -> parseBytes(readIntCrLf());
            case '_' -> {
                readLineBytes();
                yield null;
            }
            default -> throw new UncheckedIOException(new IOException(Login.NOT_REDIS));
        };
    }

    private byte @Nullable [] parseBytes(int length) {
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        for (int filled = 0; filled < length; ) {
            filled += read(bytes, filled, length - filled);
        }
        // The line end.
        readByte();
        readByte();
        return bytes;
    }

    private @Nullable List<@Nullable Object> parseList(int size) {
        if (size < 0) {
            return null;
        }
        List<@Nullable Object> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(parse());
        }
        return items;
    }

    private void keepUnfinishedReply() {
        if (resumable && replyStart < limit) {
            if (kept == null) {
                kept = new ByteArrayOutputStream();
            }
            kept.write(buf, replyStart, limit - replyStart);
        }
        replyStart = 0;
    }
}
