/** Tables of annotated records over key-value stores. */
module dev.tsubu {
    requires transitive dev.tsubu.annotations;
    requires transitive org.jspecify;

    exports dev.tsubu;
    exports dev.tsubu.spi;

    uses dev.tsubu.spi.DriverProvider;
}
