/** The Redis client of Tsubu's Redis driver and of Drip on Redis. It has no API for applications. */
@SuppressWarnings("module") // Its two users are compiled after this module.
module dev.tsubu.redis.client {
    requires transitive org.jspecify;
    requires redis.clients.jedis;

    exports dev.tsubu.redis.client.internal to
            dev.tsubu.drip.redis,
            dev.tsubu.redis;
}
