package dev.tsubu.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of a store: {@code scheme:[//[user[:password]@]host[:port][,host[:port]]...][path][?name=value&...]}.
 *
 * <p>{@link java.net.URI} takes neither a list of hosts nor a bare {@code memory:}. Messages never repeat the text,
 * because a mistyped URI can hold its password anywhere.
 */
public final class StoreUri {
    private static final Pattern URI =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://(?:([^/?]*)@)?([^/?]*))?([^?]*)(?:\\?(.*))?");
    private static final Pattern HOST = Pattern.compile("(?:\\[([0-9A-Fa-f:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m)");
    private static final String ESCAPE_HINT = "; in a password, write / ? % as %2F %3F %25";

    private final String scheme;
    private final @Nullable String userInfo;
    private final String hosts;
    private final String path;
    private final String location;
    private final Map<String, String> options;

    private StoreUri(Matcher match) {
        scheme = match.group(1).toLowerCase(Locale.ROOT);
        userInfo = match.group(2);
        hosts = match.group(3) == null ? "" : match.group(3);
        path = match.group(4);
        location = scheme + match.group().substring(match.end(1), match.end(4));
        options = parseOptions(match.group(5) == null ? "" : match.group(5));
    }

    private StoreUri(StoreUri uri, Map<String, String> options) {
        scheme = uri.scheme;
        userInfo = uri.userInfo;
        hosts = uri.hosts;
        path = uri.path;
        location = uri.location;
        this.options = Collections.unmodifiableMap(options);
    }

    /**
     * Parses a URI.
     *
     * @throws IllegalArgumentException if it has no scheme, or a malformed or repeated option
     */
    public static StoreUri parse(String uri) {
        Matcher match = URI.matcher(uri.strip());
        if (!match.matches()) {
            throw new IllegalArgumentException(
                    "A store's URI starts with a scheme, as in redis://localhost:6379, drip:data or memory:");
        }
        return new StoreUri(match);
    }

    /** Returns the scheme, in lower case. */
    public String scheme() {
        return scheme;
    }

    /** Returns the decoded user name, unless it is missing or empty. */
    public Optional<String> user() {
        return credential(0);
    }

    /** Returns the decoded password, unless it is missing or empty. */
    public Optional<String> password() {
        return credential(1);
    }

    /**
     * Returns the hosts in order, unresolved.
     *
     * @throws IllegalArgumentException if there is none, or one is malformed
     */
    public List<InetSocketAddress> hosts(int defaultPort) {
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (String host : hosts.split(",", -1)) {
            Matcher match = HOST.matcher(host.strip());
            int port = !match.matches() ? 0 : match.group(3) == null ? defaultPort : Integer.parseInt(match.group(3));
            if (port < 1 || port > 65_535) {
                throw new IllegalArgumentException("Host " + (addresses.size() + 1)
                        + " of the URI is missing or malformed: write " + scheme + "://host:port" + ESCAPE_HINT);
            }
            addresses.add(InetSocketAddress.createUnresolved(match.group(match.group(1) == null ? 2 : 1), port));
        }
        return List.copyOf(addresses);
    }

    /** Returns what stands between the hosts and the options, as written. */
    public String path() {
        return path;
    }

    /** Returns the URI up to its options, as written. It includes the password. */
    public String location() {
        return location;
    }

    /** Returns the decoded options, in order. */
    public Map<String, String> options() {
        return options;
    }

    /** Returns this URI with an option added or replaced. The value is plain text, without escapes. */
    public StoreUri withOption(String name, String value) {
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.put(name, value);
        return new StoreUri(this, changed);
    }

    /**
     * Returns the {@code timeout} option, or its default of 2 seconds.
     *
     * @throws IllegalArgumentException if it is malformed or zero
     */
    public Duration timeout() {
        Matcher match = DURATION.matcher(options.getOrDefault("timeout", "2s"));
        long amount = match.matches() ? Long.parseLong(match.group(1)) : 0;
        if (amount == 0) {
            throw new IllegalArgumentException("The option timeout must be a time above zero, such as 500ms, 2s or 1m");
        }
        return switch (match.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            default -> Duration.ofMinutes(amount);
        };
    }

    /** Returns the scheme alone, which is safe to log. */
    @Override
    public String toString() {
        return scheme + ":";
    }

    private Optional<String> credential(int part) {
        String[] parts = userInfo == null ? new String[0] : userInfo.split(":", 2);
        return part >= parts.length || parts[part].isEmpty() ? Optional.empty() : Optional.of(decode(parts[part]));
    }

    private static Map<String, String> parseOptions(String query) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (pair.isEmpty()) {
                continue;
            }
            if (parts.length < 2 || !parts[0].matches("\\w+")) {
                throw new IllegalArgumentException("Each option of the URI must be name=value" + ESCAPE_HINT);
            }
            if (options.put(parts[0], decode(parts[1])) != null) {
                throw new IllegalArgumentException("The URI gives the option " + parts[0] + " twice");
            }
        }
        return Collections.unmodifiableMap(options);
    }

    @SuppressWarnings("UnusedException") // The cause would quote part of a password.
    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The URI has a % that starts no escape; write it as %25");
        }
    }
}
