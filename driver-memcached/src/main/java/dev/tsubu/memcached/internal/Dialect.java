package dev.tsubu.memcached.internal;

import java.util.Locale;

/** The servers that speak memcached's text protocol, each in its own way. */
enum Dialect {
    /** memcached itself, or twemproxy in front of it. */
    MEMCACHED("memcached"),
    TYRANT("Tokyo Tyrant"),
    KUMOFS("kumofs");

    private final String storeName;

    Dialect(String storeName) {
        this.storeName = storeName;
    }

    static Dialect ofScheme(String scheme) {
        return valueOf(scheme.toUpperCase(Locale.ROOT));
    }

    /** Tells the dialect from the reply to {@code version}, which is an error if twemproxy's backend is down. */
    static Dialect ofVersion(String reply) {
        if (reply.startsWith("VERSION kumofs")) {
            return KUMOFS;
        }
        // Only stats would tell Tyrant from a memcached 1.1, which has no cas either; and twemproxy closes on stats.
        return reply.startsWith("VERSION 1.1.") ? TYRANT : MEMCACHED;
    }

    String scheme() {
        return name().toLowerCase(Locale.ROOT);
    }

    String storeName() {
        return storeName;
    }

    /** Returns whether replies come in the order of their requests, so that calls can share a connection. */
    boolean repliesInOrder() {
        return this != KUMOFS;
    }
}
