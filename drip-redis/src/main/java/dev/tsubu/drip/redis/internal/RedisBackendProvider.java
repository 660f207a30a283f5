package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.drip.internal.spi.ServerLocation;
import dev.tsubu.redis.client.internal.Network;
import dev.tsubu.redis.client.internal.RedisUri;
import java.net.PasswordAuthentication;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Opens a Drip on Redis. It connects on the first call. */
public final class RedisBackendProvider implements BackendProvider {
    /** For {@link java.util.ServiceLoader}. */
    public RedisBackendProvider() {}

    @Override
    public Set<String> schemes() {
        return RedisUri.schemes("drip+");
    }

    @Override
    public Set<String> options() {
        Set<String> options = new HashSet<>(RedisUri.SENTINEL_OPTIONS);
        options.add("stream");
        return options;
    }

    @Override
    public Backend open(DripUri uri) {
        return open(uri, null, null);
    }

    @Override
    public Backend open(DripUri uri, @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials) {
        return open(uri, tls, credentials, Network.SYSTEM);
    }

    static Backend open(
            DripUri uri,
            @Nullable SSLContext tls,
            @Nullable Supplier<PasswordAuthentication> credentials,
            Network network) {
        ServerLocation location = ServerLocation.of(uri, RedisUri.defaultPort(uri.scheme()));
        String stream = uri.option("stream").orElse("default");
        if (!stream.matches("[^{}]+")) {
            throw new IllegalArgumentException("The option stream must be a name without { or }");
        }
        RedisUri redis = new RedisUri(
                uri.scheme(), location.user(), location.password(), location.hosts(), location.path(), uri::option);
        return new RedisBackend(redis.open(tls, credentials, network), stream, uri.timeout());
    }
}
