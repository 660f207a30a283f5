package dev.tsubu.redis.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.RedisInputStream;

/**
 * Parses replies, so that one thread can give up in the middle of a reply and another can take over.
 *
 * <p>The parser of Jedis cannot pause. So the bytes of an unfinished reply are kept, and parsed again.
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
     * Returns the next reply, or the server's error as a {@link JedisDataException}.
     *
     * @param mayResume whether anyone will read on after a {@link GaveUp}
     */
    @Nullable
    @SuppressWarnings("deprecation") // Only this overload of Protocol.read is in every Jedis from 5.2 to 8.
    Object next(boolean mayResume) {
        resumable = mayResume;
        replyStart = count;
        try {
            return Protocol.read(this);
        } catch (JedisDataException error) {
            return error;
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
