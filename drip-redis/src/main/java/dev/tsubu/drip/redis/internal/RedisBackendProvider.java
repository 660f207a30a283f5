package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import java.util.Set;

/** Opens a Drip on Redis. It connects on the first call. */
public final class RedisBackendProvider implements BackendProvider {
    /** For {@link java.util.ServiceLoader}. */
    public RedisBackendProvider() {}

    @Override
    public Set<String> schemes() {
        return Set.of("drip+redis", "drip+rediss", "drip+redis-cluster", "drip+rediss-cluster");
    }

    @Override
    public Set<String> options() {
        return Set.of("stream");
    }

    @Override
    public Backend open(DripUri uri) {
        return new RedisBackend(Settings.of(uri), uri.timeout());
    }
}
