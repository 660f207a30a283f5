package dev.tsubu.drip.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a Drip: {@code scheme:location[?name=value&...]}. Messages never repeat what may be a password. */
public final class DripUri {
    /** The timeout of a URI that gives none. */
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    private static final Pattern SHAPE = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):([^?]*)\\??(.*)");
    private static final Pattern OPTION = Pattern.compile("(\\w+)=((?:[^%@]|%\\p{XDigit}{2})*+)");
    private static final Pattern TIMEOUT = Pattern.compile("([1-9]\\d{0,8})(ms|s|m)");

    private final String scheme;
    private final String location;
    private final Map<String, String> options = new HashMap<>();
    private final Duration timeout;

    private DripUri(Matcher parts) {
        scheme = parts.group(1).toLowerCase(Locale.ROOT);
        location = parts.group(2);
        Pattern.compile("&")
                .splitAsStream(parts.group(3))
                .filter(text -> !text.isEmpty())
                .forEach(this::addOption);
        String given = options.remove("timeout");
        timeout = given == null ? DEFAULT_TIMEOUT : parseTimeout(given);
    }

    /** Parses a URI, or throws {@link IllegalArgumentException}. */
    public static DripUri parse(String uri) {
        Matcher parts = SHAPE.matcher(uri.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("A Drip's URI starts with a scheme, as in drip:path/to/dir");
        }
        return new DripUri(parts);
    }

    /** Returns the scheme, in lower case. */
    public String scheme() {
        return scheme;
    }

    /** Returns the text between the scheme's colon and the options, as written: {@code //:token@host:80} or a path. */
    public String location() {
        return location;
    }

    /** Returns the decoded value of an option. */
    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    /** Returns the time allowed for a round trip. */
    public Duration timeout() {
        return timeout;
    }

    /** Throws {@link IllegalArgumentException} if there is an option other than these and {@code timeout}. */
    public void checkOptions(Set<String> known) {
        Set<String> all = new TreeSet<>(known);
        all.add("timeout");
        for (String name : options.keySet()) {
            if (!all.contains(name)) {
                throw new IllegalArgumentException(
                        "Unknown option '" + name + "' for " + scheme + "; known are " + all);
            }
        }
    }

    private void addOption(String text) {
        Matcher option = OPTION.matcher(text);
        if (!option.matches()) {
            throw new IllegalArgumentException(
                    "An option of a Drip's URI is not name=value; in a password or value, write ? @ % as %3F %40 %25");
        }
        String value = URLDecoder.decode(option.group(2).replace("+", "%2B"), UTF_8);
        if (options.put(option.group(1), value) != null) {
            throw new IllegalArgumentException("The URI gives the option " + option.group(1) + " twice");
        }
    }

    private static Duration parseTimeout(String text) {
        Matcher match = TIMEOUT.matcher(text);
        if (!match.matches()) {
            throw new IllegalArgumentException("The option timeout must be a time above zero, such as 500ms, 2s or 1m");
        }
        long amount = Long.parseLong(match.group(1));
        return Read.clamp(
                switch (match.group(2)) {
                    case "ms" -> Duration.ofMillis(amount);
                    case "s" -> Duration.ofSeconds(amount);
                    default -> Duration.ofMinutes(amount);
                });
    }
}
