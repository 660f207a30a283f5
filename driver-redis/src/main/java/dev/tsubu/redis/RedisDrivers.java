package dev.tsubu.redis;

import dev.tsubu.redis.internal.RedisProvider;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.StoreUri;
import javax.net.ssl.SSLContext;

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
        return RedisProvider.openWith(StoreUri.parse(uri), tls);
    }
}
