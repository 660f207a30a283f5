package dev.tsubu.redis.internal;

import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Turns a URI into a driver. */
public final class RedisProvider implements DriverProvider {
    private static final int REDIS_PORT = 6379;
    private static final int SENTINEL_PORT = 26_379;
    private static final Set<String> SCHEMES =
            Set.of("redis", "rediss", "redis-cluster", "rediss-cluster", "redis-sentinel", "rediss-sentinel");

    @Override
    public Set<String> schemes() {
        return SCHEMES;
    }

    @Override
    public Set<String> options(String scheme) {
        return scheme.endsWith("-sentinel") ? Set.of("master", "sentinelUser", "sentinelPassword") : Set.of();
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        try {
            return driver(uri, usesTls(uri) ? SSLContext.getDefault() : null);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Cannot set up TLS: check the javax.net.ssl system properties", e);
        }
    }

    /** Opens a driver for a URI that no mapper has checked. */
    public static Driver openWith(StoreUri uri, SSLContext tls) {
        if (!SCHEMES.contains(uri.scheme()) || !usesTls(uri)) {
            throw new IllegalArgumentException(
                    "An SSLContext needs the scheme rediss://, rediss-cluster:// or rediss-sentinel://");
        }
        Set<String> known = new TreeSet<>(new RedisProvider().options(uri.scheme()));
        if (!known.containsAll(uri.options().keySet())) {
            throw new IllegalArgumentException("The URI of a driver made by hand takes "
                    + (known.isEmpty() ? "no options" : "only the options " + known)
                    + "; set the namespace, timeout and format on the mapper's builder");
        }
        return driver(uri, tls);
    }

    private static boolean usesTls(StoreUri uri) {
        return uri.scheme().startsWith("rediss");
    }

    private static Driver driver(StoreUri uri, @Nullable SSLContext tls) {
        if (uri.scheme().endsWith("-cluster")) {
            if (database(uri) != 0) {
                throw new IllegalArgumentException("Redis Cluster has only database 0; use the option namespace");
            }
            return new RedisDriver(new Cluster(hosts(uri, REDIS_PORT), login(uri, Login.Role.SHARD, tls)));
        }
        if (uri.scheme().endsWith("-sentinel")) {
            String master = uri.options().getOrDefault("master", "");
            if (master.isEmpty()) {
                throw new IllegalArgumentException(
                        "The URI must name the master, as in " + uri.scheme() + "://host:26379?master=mymaster");
            }
            String user = uri.options().get("sentinelUser");
            String password = uri.options().get("sentinelPassword");
            if (user != null && password == null) {
                throw new IllegalArgumentException("The option sentinelUser needs the option sentinelPassword");
            }
            return new RedisDriver(new Sentinels(
                    hosts(uri, SENTINEL_PORT),
                    master,
                    new Login(Login.Role.SENTINEL, user, password, 0, tls),
                    login(uri, Login.Role.MASTER, tls)));
        }
        List<HostAndPort> hosts = hosts(uri, REDIS_PORT);
        if (hosts.size() > 1) {
            throw new IllegalArgumentException(uri.scheme() + ":// takes one host; for several, use " + uri.scheme()
                    + "-cluster:// or " + uri.scheme() + "-sentinel://");
        }
        return new RedisDriver(new Standalone(new Node(hosts.get(0), login(uri, Login.Role.STANDALONE, tls))));
    }

    private static Login login(StoreUri uri, Login.Role role, @Nullable SSLContext tls) {
        String user = uri.user().orElse(null);
        // As for redis-cli, a lone word before the @ is the password.
        return uri.password().isPresent()
                ? new Login(role, user, uri.password().get(), database(uri), tls)
                : new Login(role, null, user, database(uri), tls);
    }

    private static int database(StoreUri uri) {
        if (!uri.path().matches("(/\\d{0,9})?")) {
            throw new IllegalArgumentException(
                    "The path of a Redis URI is the number of a database, as in redis://localhost:6379/0");
        }
        return uri.path().length() < 2 ? 0 : Integer.parseInt(uri.path().substring(1));
    }

    private static List<HostAndPort> hosts(StoreUri uri, int defaultPort) {
        return uri.hosts(defaultPort).stream()
                .map(host -> new HostAndPort(host.getHostString(), host.getPort()))
                .toList();
    }
}
