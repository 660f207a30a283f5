/** Tables of annotated records over key-value stores. */
@SuppressWarnings("module") // The modules that the exports name are built later.
module dev.tsubu {
    requires transitive dev.tsubu.annotations;
    requires transitive org.jspecify;

    exports dev.tsubu;
    exports dev.tsubu.spi;
    exports dev.tsubu.internal.waiting to
            dev.tsubu.memcached,
            dev.tsubu.redis;
    exports dev.tsubu.internal.watch to
            dev.tsubu.cache;
    exports dev.tsubu.internal.table to
            dev.tsubu.spring;

    uses dev.tsubu.spi.DriverProvider;
}
