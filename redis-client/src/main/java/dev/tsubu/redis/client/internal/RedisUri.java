package dev.tsubu.redis.client.internal;

import dev.tsubu.redis.client.internal.Login.Role;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a URI that name Redis servers, and the one place that says what they mean.
 *
 * @param scheme one of the {@link #schemes}, with its prefix
 * @param user decoded; empty for the default user
 * @param password decoded; empty for none
 * @param hosts unresolved, at least one
 * @param path empty, or a slash and perhaps the number of a database
 * @param options gives the decoded value of an option
 */
public record RedisUri(
        String scheme,
        String user,
        String password,
        List<InetSocketAddress> hosts,
        String path,
        Function<String, Optional<String>> options) {
    /** The options of the Sentinel schemes. The other schemes have none. */
    public static final Set<String> SENTINEL_OPTIONS = Set.of("master", "sentinelUser", "sentinelPassword");

    private static final String CLUSTER = "-cluster";
    private static final String SENTINEL = "-sentinel";

    /** Returns the six schemes, each after {@code prefix}. */
    public static Set<String> schemes(String prefix) {
        return Stream.of(prefix + "redis", prefix + "rediss")
                .flatMap(scheme -> Stream.of(scheme, scheme + CLUSTER, scheme + SENTINEL))
                .collect(Collectors.toUnmodifiableSet());
    }

    public static boolean isSentinel(String scheme) {
        return scheme.endsWith(SENTINEL);
    }

    public static int defaultPort(String scheme) {
        return isSentinel(scheme) ? 26_379 : 6379;
    }

    /**
     * Returns a client, which connects on its first call.
     *
     * @param tls replaces the JVM's default under a TLS scheme
     * @param credentials asked for each new connection to a master, in place of the URI's user and password
     * @throws IllegalArgumentException if the parts do not fit each other
     */
    public RedisClient open(
            @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials, Network network) {
        if (credentials != null && !(user + password).isEmpty()) {
            throw new IllegalArgumentException("With a supplier of credentials, the URI takes no user or password");
        }
        List<Address> addresses = hosts.stream()
                .map(host -> new Address(host.getHostString(), host.getPort()))
                .toList();
        List<String> names = addresses.stream()
                .filter(address -> !address.isNumeric())
                .map(Address::host)
                .distinct()
                .toList();
        Transport transport = new Transport(network, context(tls), names);
        return new RedisClient(
                topology(addresses, credentials == null ? fixed(user, password) : credentials, transport));
    }

    /** Returns the scheme and hosts, which are safe to log. */
    @Override
    public String toString() {
        return scheme + "://" + hosts;
    }

    private Topology topology(
            List<Address> addresses, @Nullable Supplier<PasswordAuthentication> credentials, Transport transport) {
        String base = standaloneScheme();
        if (isSentinel(scheme)) {
            Login masterLogin = new Login(Role.MASTER, base, credentials, database());
            return new Sentinels(addresses, masterName(), sentinelLogin(), masterLogin, transport);
        }
        for (String option : SENTINEL_OPTIONS) {
            if (options.apply(option).isPresent()) {
                throw new IllegalArgumentException("The option " + option + " needs the scheme " + base + SENTINEL);
            }
        }
        if (scheme.endsWith(CLUSTER)) {
            if (database() != 0) {
                throw new IllegalArgumentException("Redis Cluster has only database 0");
            }
            return new Cluster(addresses, new Login(Role.SHARD, base, credentials, 0), transport);
        }
        if (addresses.size() > 1) {
            throw new IllegalArgumentException(base + ":// takes one host; for several, use " + base + CLUSTER
                    + ":// or " + base + SENTINEL + "://");
        }
        return new Standalone(
                new Node(addresses.get(0), new Login(Role.STANDALONE, base, credentials, database()), transport));
    }

    private String masterName() {
        return options.apply("master")
                .filter(name -> !name.isEmpty())
                .orElseThrow(() -> new IllegalArgumentException(
                        "The URI must name the master, as in " + scheme + "://host:26379?master=mymaster"));
    }

    private Login sentinelLogin() {
        Optional<String> name = options.apply("sentinelUser");
        Optional<String> secret = options.apply("sentinelPassword");
        if (name.isPresent() && secret.isEmpty()) {
            throw new IllegalArgumentException("The option sentinelUser needs the option sentinelPassword");
        }
        return new Login(Role.SENTINEL, standaloneScheme(), fixed(name.orElse(""), secret.orElse("")), 0);
    }

    private int database() {
        if (!path.matches("(/\\d{0,9})?")) {
            throw new IllegalArgumentException("The path of a Redis URI is the number of a database, as in "
                    + standaloneScheme() + "://localhost:6379/0");
        }
        return path.length() < 2 ? 0 : Integer.parseInt(path.substring(1));
    }

    private @Nullable SSLContext context(@Nullable SSLContext given) {
        if (!standaloneScheme().endsWith("rediss")) {
            if (given != null) {
                throw new IllegalArgumentException(
                        "An SSLContext needs the scheme " + scheme.replace("redis", "rediss") + "://");
            }
            return null;
        }
        try {
            return given == null ? SSLContext.getDefault() : given;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Cannot set up TLS: check the javax.net.ssl system properties", e);
        }
    }

    private String standaloneScheme() {
        return scheme.replace(CLUSTER, "").replace(SENTINEL, "");
    }

    private static @Nullable Supplier<PasswordAuthentication> fixed(String user, String password) {
        return (user + password).isEmpty() ? null : () -> new PasswordAuthentication(user, password.toCharArray());
    }
}
