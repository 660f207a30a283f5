/** Tables of annotated records over key-value stores. */
@SuppressWarnings("module") // The near cache is compiled after this module.
module dev.tsubu {
    requires transitive dev.tsubu.annotations;
    requires transitive org.jspecify;

    exports dev.tsubu;
    exports dev.tsubu.spi;
    exports dev.tsubu.internal.watch to
            dev.tsubu.cache;

    uses dev.tsubu.spi.DriverProvider;
}
