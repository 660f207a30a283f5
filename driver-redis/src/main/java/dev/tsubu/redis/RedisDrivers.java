package dev.tsubu.redis;

import static java.util.Objects.requireNonNull;

import dev.tsubu.redis.internal.RedisProvider;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.StoreUri;
import java.net.PasswordAuthentication;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Makes a Redis driver by hand, for {@code Mapper.builder(Driver)}. */
public final class RedisDrivers {
    private RedisDrivers() {}

    /**
     * Returns a driver whose TLS connections use {@code tls}: for a private certificate authority, or a client
     * certificate. Host names are verified as always. Nothing is connected until the first call.
     *
     * @param uri a {@code rediss://}, {@code rediss-cluster://} or {@code rediss-sentinel://} URI. The namespace,
     *     timeout and format belong to the mapper: set them on its builder
     * @throws IllegalArgumentException if the URI is malformed, has another scheme or has an option of the mapper
     */
    public static Driver open(String uri, SSLContext tls) {
        return RedisProvider.openWith(StoreUri.parse(uri), requireNonNull(tls, "tls"), null);
    }

    /**
     * Returns a driver that logs in with whatever {@code credentials} gives at the time, for passwords that change. It
     * is asked for each new connection, on a thread of the driver's and perhaps on several at once. If it throws,
     * returns null or outlasts the timeout, that call fails with {@code StoreUnavailableException}.
     *
     * @param uri as for {@link #open(String, SSLContext)}, with any Redis scheme, and with no user or password
     * @param tls null for the JVM's default, or for a scheme without TLS
     * @param credentials gives the user, which is null for the default one, and the password. Sentinels keep the login
     *     that the URI's options give them
     * @throws IllegalArgumentException if the URI is malformed or does not fit the other arguments
     */
    public static Driver open(String uri, @Nullable SSLContext tls, Supplier<PasswordAuthentication> credentials) {
        return RedisProvider.openWith(StoreUri.parse(uri), tls, requireNonNull(credentials, "credentials"));
    }
}
