package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** Finds the backend of a URI. */
final class Backends {
    private Backends() {}

    /** Returns the provider of the URI's scheme, once it has checked the names of the options. */
    static BackendProvider of(DripUri uri) {
        if (uri.option("keep").isPresent()) {
            throw new IllegalArgumentException(
                    "The option keep is for the URI of a mapper or of tsubu drip serve. A plain"
                            + " Drip does not know which entries are dead: call Compactor.start(drip, age, rule), with a rule such"
                            + " as DripTables.compactionRule() or TupleSpace.compactionRule()");
        }
        Set<String> schemes = new TreeSet<>();
        // Not the context class loader, which on a pool's thread may not see this library.
        for (BackendProvider provider : ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader())) {
            if (provider.schemes().contains(uri.scheme())) {
                uri.checkOptions(provider.options());
                return provider;
            }
            schemes.addAll(provider.schemes());
        }
        boolean redis = uri.scheme().startsWith("drip+redis");
        boolean redisIsListed = schemes.contains("drip+redis");
        if (!schemes.contains("drip") || (redis && !redisIsListed && redisIsPresent())) {
            throw new IllegalArgumentException("No backend for the Drip scheme '" + uri.scheme()
                    + "': META-INF/services/" + BackendProvider.class.getName() + " does not list all that are there."
                    + " A build that joins jars must merge their service files: use Maven Shade's"
                    + " ServicesResourceTransformer, or Gradle Shadow's mergeServiceFiles()");
        }
        throw new IllegalArgumentException("Unknown Drip scheme '" + uri.scheme() + "'; known are " + schemes
                + (redis && !redisIsListed ? ". For Redis, add dev.tsubu:tsubu-drip-redis" : ""));
    }

    private static boolean redisIsPresent() {
        try {
            Class.forName("dev.tsubu.drip.redis.internal.RedisBackendProvider", false, Backends.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
