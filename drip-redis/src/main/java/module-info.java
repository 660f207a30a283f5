/** Drip on Redis Streams. It has no API: {@code Drip.open} finds it by the scheme of a URI. */
module dev.tsubu.drip.redis {
    requires dev.tsubu.drip;
    requires dev.tsubu.redis.client;

    provides dev.tsubu.drip.internal.spi.BackendProvider with
            dev.tsubu.drip.redis.internal.RedisBackendProvider;
}
