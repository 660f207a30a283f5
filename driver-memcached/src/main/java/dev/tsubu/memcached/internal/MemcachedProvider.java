package dev.tsubu.memcached.internal;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens {@code memcached://}, {@code tyrant://} and {@code kumofs://}. Found through the service loader. */
public final class MemcachedProvider implements DriverProvider {
    private static final int MAPPER_ROW_LIMIT = 16 << 20;
    // memcached's default item size, less room for the key and the item's header.
    private static final int MEMCACHED_ROW_LIMIT = (1 << 20) - 1024;

    /** Creates the provider. */
    public MemcachedProvider() {}

    @Override
    public Set<String> schemes() {
        return Arrays.stream(Dialect.values()).map(Dialect::scheme).collect(toUnmodifiableSet());
    }

    @Override
    public Set<String> options(String scheme) {
        return switch (Dialect.ofScheme(scheme)) {
            case MEMCACHED -> Set.of("hash", "maxRowBytes");
            case TYRANT -> Set.of();
            case KUMOFS -> Set.of("expiry");
        };
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        Dialect dialect = Dialect.ofScheme(uri.scheme());
        List<InetSocketAddress> hosts = hosts(uri, dialect);
        Map<String, String> options = uri.options();
        Placement placement =
                Placement.of(options.getOrDefault("hash", "ketama"), hosts, options.getOrDefault("namespace", ""));
        return new MemcachedDriver(
                dialect, capabilities(dialect, options), maxRowBytes(dialect, options), hosts, placement, clock);
    }

    private static List<InetSocketAddress> hosts(StoreUri uri, Dialect dialect) {
        String scheme = uri.scheme() + "://";
        if (uri.user().isPresent() || uri.password().isPresent()) {
            throw new IllegalArgumentException(scheme + " takes no user or password: the driver cannot authenticate");
        }
        List<InetSocketAddress> hosts = uri.hosts(dialect == Dialect.TYRANT ? 1978 : 11211);
        if (!uri.path().isEmpty() && !uri.path().equals("/")) {
            throw new IllegalArgumentException(scheme + " takes no path; to keep rows apart, add ?namespace=name/");
        }
        if (dialect != Dialect.MEMCACHED && hosts.size() > 1) {
            throw new IllegalArgumentException(scheme + " takes one host");
        }
        return hosts;
    }

    private static Set<Capability> capabilities(Dialect dialect, Map<String, String> options) {
        return switch (dialect) {
            case MEMCACHED ->
                EnumSet.of(
                        Capability.INSERT,
                        Capability.COMPARE_AND_SET,
                        Capability.COMPARE_AND_DELETE,
                        Capability.EXPIRY,
                        Capability.FLAGS);
            case TYRANT -> EnumSet.of(Capability.INSERT);
            case KUMOFS ->
                switch (options.getOrDefault("expiry", "false")) {
                    case "true" -> EnumSet.of(Capability.COMPARE_AND_SET, Capability.EXPIRY);
                    case "false" -> EnumSet.of(Capability.COMPARE_AND_SET);
                    default -> throw new IllegalArgumentException("The option expiry must be true or false");
                };
        };
    }

    private static int maxRowBytes(Dialect dialect, Map<String, String> options) {
        String option = options.get("maxRowBytes");
        if (option == null) {
            return dialect == Dialect.MEMCACHED ? MEMCACHED_ROW_LIMIT : MAPPER_ROW_LIMIT;
        }
        int bytes = option.matches("\\d{1,8}") ? Integer.parseInt(option) : 0;
        if (bytes < 1 || bytes > MAPPER_ROW_LIMIT) {
            throw new IllegalArgumentException(
                    "The option maxRowBytes must be a number of bytes from 1 to " + MAPPER_ROW_LIMIT);
        }
        return bytes;
    }
}
