package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.drip.internal.spi.ServerLocation;
import java.net.URI;
import java.util.Set;

/** Opens {@code drip+http://:token@host:port[/prefix]} and {@code drip+https://}. It connects on the first call. */
public final class HttpBackendProvider implements BackendProvider {
    /** For {@link java.util.ServiceLoader}. */
    public HttpBackendProvider() {}

    @Override
    public Set<String> schemes() {
        return Set.of("drip+http", "drip+https");
    }

    @Override
    public Set<String> options() {
        return Set.of();
    }

    @Override
    public Backend open(DripUri uri) {
        String scheme = uri.scheme().substring("drip+".length());
        ServerLocation location = ServerLocation.of(uri, scheme.equals("https") ? 443 : 80);
        if (location.password().isEmpty()
                || !location.user().isEmpty()
                || location.hosts().size() > 1) {
            throw new IllegalArgumentException(
                    "A served Drip's URI has a token, no user and one host: " + uri.scheme() + "://:token@host:port");
        }
        URI base =
                URI.create(scheme + "://" + ServerLocation.text(location.hosts().get(0)) + location.path());
        if (base.getHost() == null) {
            throw new IllegalArgumentException("HTTP takes a host name of letters, digits, hyphens and dots only");
        }
        return new HttpBackend(new Transport(base, location.password()));
    }
}
