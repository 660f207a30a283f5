package dev.tsubu.redis.client.internal;

import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Why a command or a scan has no result. The message names the server, and holds no key, value or password. */
public final class RedisException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What the caller may assume. */
    public enum Kind {
        /** The server was not reached, or it answered with an error. */
        UNAVAILABLE,
        /** A write was sent and not answered. */
        IN_DOUBT,
        /** The key holds another Redis type than the command works on. */
        WRONG_TYPE,
        /** The server cannot run the command safely, so it was not sent. */
        UNSUPPORTED
    }

    private final Kind kind;

    RedisException(String message) {
        this(Kind.UNAVAILABLE, message, null);
    }

    RedisException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns whether the cause lies in the settings of client or server, so that waiting will not help. */
    public boolean isPermanent() {
        return kind == Kind.UNSUPPORTED
                || Stream.iterate(getCause(), cause -> cause != null, Throwable::getCause)
                        .anyMatch(cause -> cause instanceof Login.Refused || cause instanceof SSLHandshakeException);
    }
}
