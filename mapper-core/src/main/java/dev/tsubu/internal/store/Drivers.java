package dev.tsubu.internal.store;

import dev.tsubu.internal.memory.MemoryDriverProvider;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** Finds the driver of a URI. */
public final class Drivers {
    private static final List<String> COMMON_OPTIONS = List.of("namespace", "timeout", "format");
    private static final List<Artifact> ARTIFACTS = List.of(
            new Artifact(
                    "memcached|tyrant|kumofs",
                    "tsubu-driver-memcached",
                    "dev.tsubu.memcached.internal.MemcachedProvider"),
            new Artifact(
                    "rediss?(-cluster|-sentinel)?", "tsubu-driver-redis", "dev.tsubu.redis.internal.RedisProvider"),
            new Artifact(
                    "drip(\\+(https?|rediss?(-cluster|-sentinel)?))?",
                    "tsubu-driver-drip",
                    "dev.tsubu.driver.drip.internal.DripDriverProvider"));

    /** One of Tsubu's own drivers: a pattern of its schemes, its artifact, and the class of its provider. */
    private record Artifact(String schemes, String name, String provider) {
        /** Says how to make the service loader find this driver. */
        String advice() {
            try {
                Class.forName(provider, false, DriverProvider.class.getClassLoader());
                return "the classes of " + name + " are there, but META-INF/services/" + DriverProvider.class.getName()
                        + " does not list them. A build that joins jars must merge their service files: use Maven"
                        + " Shade's ServicesResourceTransformer, or Gradle Shadow's mergeServiceFiles()";
            } catch (ClassNotFoundException e) {
                return "add the artifact dev.tsubu:" + name;
            }
        }
    }

    private Drivers() {}

    /** Opens the driver, or throws {@link IllegalArgumentException} for an unknown scheme or option. */
    public static Driver open(StoreUri uri, Clock clock) {
        DriverProvider provider = providerOf(uri.scheme());
        Set<String> known = new TreeSet<>(provider.options(uri.scheme()));
        known.addAll(COMMON_OPTIONS);
        for (String option : uri.options().keySet()) {
            if (!known.contains(option)) {
                throw new IllegalArgumentException("Unknown option '" + option + "' for " + uri.scheme()
                        + "; the known ones are " + String.join(", ", known));
            }
        }
        return provider.open(uri, clock);
    }

    private static DriverProvider providerOf(String scheme) {
        List<DriverProvider> providers = new ArrayList<>(List.of(new MemoryDriverProvider()));
        // Not the thread's loader: in a fat jar, that of a common-pool thread sees no driver.
        ServiceLoader.load(DriverProvider.class, DriverProvider.class.getClassLoader())
                .forEach(providers::add);
        Set<String> known = new TreeSet<>();
        for (DriverProvider provider : providers) {
            if (provider.schemes().contains(scheme)) {
                return provider;
            }
            known.addAll(provider.schemes());
        }
        String advice = ARTIFACTS.stream()
                .filter(artifact -> scheme.matches(artifact.schemes()))
                .map(Artifact::advice)
                .findFirst()
                .orElse("the known ones are " + String.join(", ", known));
        throw new IllegalArgumentException("No driver for the scheme '" + scheme + "'; " + advice);
    }
}
