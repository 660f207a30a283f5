package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** Finds the backend of a URI. */
final class Backends {
    private Backends() {}

    static Backend open(DripUri uri) {
        Set<String> schemes = new TreeSet<>();
        // Not the context class loader, which on a pool's thread may not see this library.
        for (BackendProvider provider : ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader())) {
            if (provider.schemes().contains(uri.scheme())) {
                uri.checkOptions(provider.options());
                return provider.open(uri);
            }
            schemes.addAll(provider.schemes());
        }
        throw new IllegalArgumentException("Unknown Drip scheme '" + uri.scheme() + "'; known are " + schemes
                + (uri.scheme().startsWith("drip+redis") ? ". For Redis, add dev.tsubu:tsubu-drip-redis" : ""));
    }
}
