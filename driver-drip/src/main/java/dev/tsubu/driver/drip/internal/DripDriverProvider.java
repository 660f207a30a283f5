package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.net.URLEncoder;
import java.time.Clock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;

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
        Set<String> options = new HashSet<>(OPTIONS.getOrDefault(scheme, Set.of()));
        options.add(Keep.OPTION);
        return options;
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        Keep keep = Keep.of(uri);
        try {
            Drip drip = openDrip(
                    uri, name -> name.equals("timeout") || options(uri.scheme()).contains(name));
            return new DripDriver(new Connection(drip, true, keep.start(drip, clock)), clock);
        } catch (DripException e) {
            throw Connection.noRowChanged(e);
        }
    }

    /** Opens the Drip of a URI with some of its options, and never with {@code keep}, which is the caller's job. */
    public static Drip openDrip(StoreUri uri, Predicate<String> passedOn) {
        StringJoiner dripUri = new StringJoiner("&", uri.location() + "?", "");
        uri.options().forEach((name, value) -> {
            if (passedOn.test(name) && !name.equals(Keep.OPTION)) {
                dripUri.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20"));
            }
        });
        return Drip.open(dripUri.toString());
    }
}
