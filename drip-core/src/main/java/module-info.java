/** Drip, an append-only stream store. */
@SuppressWarnings("module") // The command and the Redis backend are compiled after this module.
module dev.tsubu.drip {
    requires java.net.http;
    requires jdk.httpserver;
    requires jdk.unsupported;
    requires transitive org.jspecify;

    exports dev.tsubu.drip;
    exports dev.tsubu.drip.internal.log to
            dev.tsubu.cli;
    exports dev.tsubu.drip.internal.spi to
            dev.tsubu.drip.redis;

    uses dev.tsubu.drip.internal.spi.BackendProvider;

    provides dev.tsubu.drip.internal.spi.BackendProvider with
            dev.tsubu.drip.internal.http.HttpBackendProvider,
            dev.tsubu.drip.internal.log.FileLogProvider;
}
