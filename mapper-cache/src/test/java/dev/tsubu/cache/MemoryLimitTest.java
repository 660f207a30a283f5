package dev.tsubu.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryLimitTest {
    private final Mapper mapper = Mapper.open("memory:");
    private final ProfileTable profiles = ProfileTable.open(mapper);

    @AfterEach
    void close() {
        mapper.close();
    }

    @Test
    void rowsOfAllSizesStayWithinTheLimit() {
        Random random = new Random(1);
        IntStream.range(0, 300).forEach(i -> profiles.put(new Profile("k" + i, new byte[random.nextInt(5_000)])));
        NearCache<String, Profile> cache = NearCache.of(profiles, 50_000);

        // A row that a read is still adding belongs to that reader, so the look comes between reads.
        for (int round = 0; round < 1_000; round++) {
            random.ints(1 + round % 8, 0, 300).boxed().toList().parallelStream()
                    .forEach(i -> assertThat(cache.get("k" + i)).isPresent());
            assertThat(cache.bytes()).isLessThanOrEqualTo(50_000);
        }

        assertThat(cache.size()).isBetween(1L, 299L);
        profiles.clear();
        assertThat(cache.size()).isZero();
        assertThat(cache.bytes()).isZero();
    }

    @Test
    void rowThatIsOverTheLimitIsServedAndEvictsNothing() {
        profiles.put(new Profile("small", new byte[1]));
        profiles.put(new Profile("large", new byte[10_000]));
        NearCache<String, Profile> cache = NearCache.of(profiles, 10_000);
        cache.get("small");

        assertThat(cache.get("large").orElseThrow().photo()).hasSize(10_000);

        assertThat(cache.get("small")).isPresent();
        assertThat(cache.hits()).isOne();
    }

    /** Absent rows are all key and bookkeeping, which is the part that the cache must estimate. */
    @ParameterizedTest
    @ValueSource(ints = {0, 500})
    void heapThatAFullCacheHoldsIsWithinTheLimit(int keyLength) {
        long maxBytes = 8 << 20;
        String padding = "茶".repeat(keyLength);
        NearCache.of(profiles, 1).get("loads the classes");
        long before = heapInUse();
        NearCache<String, Profile> cache = NearCache.of(profiles, maxBytes);

        for (int i = 0; i < 2 * maxBytes / (256 + 2 * keyLength); i++) {
            cache.get(padding + i);
        }

        try {
            assertThat(heapInUse() - before).isBetween(maxBytes / 3, maxBytes);
        } finally {
            Reference.reachabilityFence(cache);
        }
    }

    private static long heapInUse() {
        // The serial collector compacts the whole heap only at every fourth collection.
        return IntStream.range(0, 4)
                .mapToLong(i -> {
                    ManagementFactory.getMemoryMXBean().gc();
                    return ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed();
                })
                .min()
                .orElseThrow();
    }
}
