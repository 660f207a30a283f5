package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.drip.internal.spi.ServerLocation;
import java.util.List;
import java.util.stream.Stream;

/** What a URI says about the servers and the stream. */
record Settings(ServerLocation location, boolean cluster, boolean tls, int database, String stream) {
    static Settings of(DripUri uri) {
        ServerLocation location = ServerLocation.of(uri, 6379);
        boolean cluster = uri.scheme().endsWith("-cluster");
        if (!cluster && location.hosts().size() > 1) {
            throw new IllegalArgumentException("Several hosts need the scheme " + uri.scheme() + "-cluster");
        }
        if (!location.path().matches(cluster ? "(/0)?" : "(/\\d{1,9})?")) {
            throw new IllegalArgumentException(
                    "After the host comes only the number of a database, as in /2; a cluster has only /0");
        }
        String stream = uri.option("stream").orElse("default");
        if (!stream.matches("[^{}]+")) {
            throw new IllegalArgumentException("The option stream must be a name without { or }");
        }
        int database =
                location.path().isEmpty() ? 0 : Integer.parseInt(location.path().substring(1));
        return new Settings(location, cluster, uri.scheme().startsWith("drip+rediss"), database, stream);
    }

    /** Returns the keys of the stream, as the scripts take them. The braces put them in one slot. */
    List<String> keys() {
        return Stream.of("meta", "log", "index", "live").map(this::key).toList();
    }

    String key(String part) {
        return "drip:{" + stream + "}:" + part;
    }
}
