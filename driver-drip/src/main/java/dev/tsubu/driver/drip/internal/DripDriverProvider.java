package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.net.URLEncoder;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Opens the Drip that a store's URI names. */
public final class DripDriverProvider implements DriverProvider {
    private static final Set<String> SENTINEL_OPTIONS = Set.of("stream", "master", "sentinelUser", "sentinelPassword");
    private static final Map<String, Set<String>> OPTIONS = Map.of(
            "drip", Set.of("sync"),
            "drip+http", Set.of(),
            "drip+https", Set.of(),
            "drip+redis", Set.of("stream"),
            "drip+rediss", Set.of("stream"),
            "drip+rediss-cluster", Set.of("stream"),
            "drip+redis-cluster", Set.of("stream"),
            "drip+redis-sentinel", SENTINEL_OPTIONS,
            "drip+rediss-sentinel", SENTINEL_OPTIONS);

    @Override
    public Set<String> schemes() {
        return OPTIONS.keySet();
    }

    @Override
    public Set<String> options(String scheme) {
        return OPTIONS.getOrDefault(scheme, Set.of());
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        StringJoiner dripUri = new StringJoiner("&", uri.location() + "?", "");
        uri.options().forEach((name, value) -> {
            if (name.equals("timeout") || options(uri.scheme()).contains(name)) {
                dripUri.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20"));
            }
        });
        try {
            return new DripDriver(new Connection(Drip.open(dripUri.toString()), true), clock);
        } catch (DripException e) {
            throw Connection.unavailable(e);
        }
    }
}
