package dev.tsubu.spring;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** How long the entries of each cache live. */
record CacheTtls(Duration usual, Map<String, Duration> byCache) {
    private static final String USUAL = "tsubu.cache.ttl";
    private static final String BY_CACHE = "tsubu.cache.ttls";
    private static final Duration DEFAULT = Duration.ofHours(1);
    // memcached cannot name a time after January 2038.
    private static final Duration LONGEST = Duration.ofDays(365);

    CacheTtls {
        check(USUAL, usual);
        byCache.forEach((cache, ttl) -> check(BY_CACHE + "." + cache, ttl));
    }

    static CacheTtls of(Environment environment) {
        Binder binder = Binder.get(environment);
        return new CacheTtls(
                binder.bind(USUAL, Duration.class).orElseGet(() -> DEFAULT),
                binder.bind(BY_CACHE, Bindable.mapOf(String.class, Duration.class))
                        .orElseGet(Map::of));
    }

    Duration of(String cache) {
        return Objects.requireNonNullElseGet(
                byCache.get(cache),
                () -> byCache.entrySet().stream()
                        .filter(entry -> relaxed(entry.getKey()).equals(relaxed(cache)))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(usual));
    }

    /** An environment variable cannot keep the case or the punctuation of a cache's name. */
    private static String relaxed(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    private static void check(String property, Duration ttl) {
        if (ttl.compareTo(Duration.ofMillis(1)) < 0 || ttl.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(property + " must be from 1ms to " + LONGEST.toDays() + "d, not " + ttl);
        }
    }
}
