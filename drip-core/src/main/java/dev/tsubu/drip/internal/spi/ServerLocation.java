package dev.tsubu.drip.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The location of a remote Drip: {@code //[[user:]password@]host[:port][,host[:port]]...[/path]}. {@link java.net.URI}
 * takes no list of hosts, and its messages would repeat the password.
 *
 * @param user decoded; empty for none
 * @param password decoded; empty for none
 * @param hosts unresolved, at least one
 * @param path as written, without a final slash
 */
public record ServerLocation(String user, String password, List<InetSocketAddress> hosts, String path) {
    private static final Pattern SHAPE = Pattern.compile("//(?:(?:([^:/]*):)?([^/]*)@)?([^/@]*)([^@]*?)/?");
    private static final Pattern HOST = Pattern.compile("(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** Parses the location of a URI, or throws {@link IllegalArgumentException}. */
    public static ServerLocation of(DripUri uri, int defaultPort) {
        Matcher parts = SHAPE.matcher(uri.location());
        if (!parts.matches() || STRAY_PERCENT.matcher(uri.location()).find()) {
            throw malformed(uri);
        }
        List<InetSocketAddress> hosts = new ArrayList<>();
        for (String text : parts.group(3).split(",", -1)) {
            Matcher host = HOST.matcher(text.strip());
            int port = !host.matches() ? 0 : host.group(3) == null ? defaultPort : Integer.parseInt(host.group(3));
            if (port < 1 || port > 65_535) {
                throw malformed(uri);
            }
            hosts.add(InetSocketAddress.createUnresolved(host.group(host.group(1) == null ? 2 : 1), port));
        }
        return new ServerLocation(decode(parts, 1), decode(parts, 2), List.copyOf(hosts), parts.group(4));
    }

    /** Returns {@code host:port}, with an IPv6 address in brackets. */
    public static String text(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    /** Returns the hosts alone, which are safe to log. */
    @Override
    public String toString() {
        return hosts.toString();
    }

    private static String decode(Matcher parts, int group) {
        return URLDecoder.decode(
                Objects.requireNonNullElse(parts.group(group), "").replace("+", "%2B"), UTF_8);
    }

    private static IllegalArgumentException malformed(DripUri uri) {
        return new IllegalArgumentException("The URI is not " + uri.scheme()
                + "://[[user]:password@]host[:port]; in a password or token, write / ? % as %2F %3F %25");
    }
}
