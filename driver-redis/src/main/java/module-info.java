/** The driver for Redis and Valkey. */
module dev.tsubu.redis {
    requires transitive dev.tsubu;
    requires dev.tsubu.redis.client;

    exports dev.tsubu.redis;

    provides dev.tsubu.spi.DriverProvider with
            dev.tsubu.redis.internal.RedisProvider;
}
