package dev.tsubu.redis.client.internal;

import java.util.regex.Pattern;

/** A server's host and port, as a URI or another server wrote them. */
record Address(String host, int port) {
    private static final Pattern NUMERIC = Pattern.compile("[\\d.]+|.*:.*");

    /** Returns whether the host is an IP address rather than a name. */
    boolean isNumeric() {
        return NUMERIC.matcher(host).matches();
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
