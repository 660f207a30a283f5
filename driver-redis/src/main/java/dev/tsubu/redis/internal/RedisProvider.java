package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Network;
import dev.tsubu.redis.client.internal.RedisUri;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.net.PasswordAuthentication;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Turns a URI into a driver. */
public final class RedisProvider implements DriverProvider {
    private static final Set<String> SCHEMES = RedisUri.schemes("");
    private static final String EVICTION = "eviction";

    @Override
    public Set<String> schemes() {
        return SCHEMES;
    }

    @Override
    public Set<String> options(String scheme) {
        Set<String> options = new TreeSet<>(RedisUri.isSentinel(scheme) ? RedisUri.SENTINEL_OPTIONS : Set.of());
        options.add(EVICTION);
        return options;
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        return driver(uri, null, null);
    }

    /** Opens a driver for a URI that no mapper has checked. */
    public static Driver openWith(
            StoreUri uri, @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials) {
        if (!SCHEMES.contains(uri.scheme())) {
            throw new IllegalArgumentException("The scheme of a Redis URI is one of " + new TreeSet<>(SCHEMES));
        }
        Set<String> known = new RedisProvider().options(uri.scheme());
        if (!known.containsAll(uri.options().keySet())) {
            throw new IllegalArgumentException("The URI of a driver made by hand takes only the options " + known
                    + "; set the namespace, timeout and format on the mapper's builder");
        }
        return driver(uri, tls, credentials);
    }

    private static Driver driver(
            StoreUri uri, @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials) {
        // As for redis-cli, a lone word before the @ is the password.
        RedisUri redis = new RedisUri(
                uri.scheme(),
                uri.password().isPresent() ? uri.user().orElse("") : "",
                uri.password().or(uri::user).orElse(""),
                uri.hosts(RedisUri.defaultPort(uri.scheme())),
                uri.path(),
                name -> Optional.ofNullable(uri.options().get(name)));
        boolean acceptsEviction = acceptsEviction(uri);
        return new RedisDriver(redis.open(tls, credentials, Network.SYSTEM.with(PoolSpin::new)), acceptsEviction);
    }

    private static boolean acceptsEviction(StoreUri uri) {
        return switch (uri.options().getOrDefault(EVICTION, "refuse")) {
            case "refuse" -> false;
            case "accept" -> true;
            default -> throw new IllegalArgumentException("The option eviction must be refuse or accept");
        };
    }
}
