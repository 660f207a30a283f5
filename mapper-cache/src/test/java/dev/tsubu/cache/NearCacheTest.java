package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.ROOMY;
import static dev.tsubu.cache.Fixtures.hit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.testkit.TestServer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class NearCacheTest {
    private static TestServer redis;
    private static int namespaces;

    @BeforeAll
    static void startRedis() {
        redis = TestServer.redis();
    }

    @AfterAll
    static void stopRedis() {
        redis.close();
    }

    @Test
    void manualsExample() {
        try (Mapper mapper = Fixtures.open(redis.uri())) {
            PriceTable prices = PriceTable.open(mapper);
            NearCache<String, Price> cache = NearCache.of(prices, 64 << 20);

            prices.put(Price.of("tea", 450));
            Optional<Price> tea = cache.get("tea");
            Map<String, Price> basket = cache.getAll(List.of("tea", "milk"));

            assertThat(tea).contains(Price.of("tea", 450));
            assertThat(basket).containsOnlyKeys("tea");
        }
    }

    @Test
    void storeThatTellsOfNoChangesRefusesIt() {
        try (Mapper mapper = Mapper.open("memory:?like=memcached")) {
            assertThatThrownBy(() -> NearCache.of(PriceTable.open(mapper), ROOMY))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessage("Cannot use NearCache on table 'price': the memory (like memcached) driver is not told"
                            + " of changes to rows; read the table itself, or use Redis");
        }
    }

    @Test
    void rowInMemoryExpiresByTheMappersClock() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
        try (Mapper mapper = Mapper.builder("memory:").clock(clock).build()) {
            PriceTable prices = PriceTable.open(mapper);
            NearCache<String, Price> cache = NearCache.of(prices, ROOMY);
            prices.put(new Price("tea", 1, Instant.EPOCH.plusSeconds(10)));
            cache.get("tea");

            now.set(Instant.EPOCH.plus(Duration.ofMillis(9_999)));
            assertThat(cache.get("tea")).isPresent();
            assertThat(cache.hits()).isOne();
            now.set(Instant.EPOCH.plusSeconds(10));
            assertThat(cache.get("tea")).isEmpty();
        }
    }

    @Nested
    class InMemory extends Rules {
        @Override
        String uri() {
            return "memory:";
        }
    }

    @Nested
    class OnRedis extends Rules {
        @Override
        String uri() {
            return redis.uri() + "/3?namespace=shop" + namespaces++ + "/";
        }
    }

    abstract static class Rules {
        private final Fixtures.Listener listener = new Fixtures.Listener();
        private Mapper mapper;
        private PriceTable prices;
        private NearCache<String, Price> cache;

        abstract String uri();

        @BeforeEach
        void open() {
            mapper = listener.open(uri());
            prices = PriceTable.open(mapper);
            prices.putAll(List.of(Price.of("tea", 1), Price.of("a b:{é%", 2)));
            cache = NearCache.of(prices, ROOMY);
        }

        @AfterEach
        void close() {
            mapper.close();
            assertThat(listener.warnings).isEmpty();
        }

        @Test
        void secondReadOfARowOrOfItsAbsenceIsAHit() {
            listener.calls.clear();
            for (int i = 0; i < 2; i++) {
                assertThat(cache.get("tea")).contains(Price.of("tea", 1));
                assertThat(cache.get("none")).isEmpty();
            }

            assertThat(List.of(cache.hits(), cache.misses(), cache.size())).containsExactly(2L, 2L, 1L);
            assertThat(listener.calls).containsExactly("get", "get");
            assertThat(cache.tableName()).isEqualTo("price");
        }

        @Test
        void getAllKeepsTheOrderOfTheRequestAndReadsOnlyTheMisses() {
            cache.get("tea");

            assertThat(cache.getAll(List.of("a b:{é%", "none", "tea", "a b:{é%"))
                            .values())
                    .containsExactly(Price.of("a b:{é%", 2), Price.of("tea", 1));
            assertThat(List.of(cache.hits(), cache.misses())).containsExactly(1L, 3L);
            assertThat(cache.getAll(List.of("tea", "none", "a b:{é%")).keySet()).containsExactly("tea", "a b:{é%");
            assertThat(cache.misses()).isEqualTo(3);
        }

        @Test
        void getAllTakesMoreKeysThanOneBatch() {
            List<Price> many = IntStream.range(0, 1_200)
                    .mapToObj(i -> Price.of("k" + i, i))
                    .toList();
            prices.putAll(many);

            assertThat(cache.getAll(many.stream().map(Price::id).toList()).values())
                    .containsExactlyElementsOf(many);
        }

        @Test
        void writeBetweenAReadsReplyAndItsWayIntoTheCacheIsNotLost() {
            listener.afterNextCall(() -> prices.put(Price.of("tea", 5)));
            assertThat(cache.get("tea")).contains(Price.of("tea", 1));
            assertThat(cache.get("tea")).contains(Price.of("tea", 5));

            listener.afterNextCall(() -> prices.delete("a b:{é%"));
            assertThat(cache.getAll(List.of("a b:{é%"))).hasSize(1);
            assertThat(cache.getAll(List.of("a b:{é%"))).isEmpty();
        }

        @Test
        void callersShareNoRow() {
            ProfileTable profiles = ProfileTable.open(mapper);
            profiles.put(new Profile("ada", new byte[] {1}));
            NearCache<String, Profile> near = NearCache.of(profiles, ROOMY);

            near.get("ada").orElseThrow().photo()[0] = 2;
            hit(near, "ada").orElseThrow().photo()[0] = 3;

            assertThat(hit(near, "ada").orElseThrow().photo()).containsExactly(1);
        }

        @Test
        void putOfARowFromTheCacheKeepsANewerReleasesColumn() {
            NewerProfileTable newer = NewerProfileTable.open(mapper);
            ProfileTable older = ProfileTable.open(mapper);
            newer.put(new NewerProfile("ada", new byte[] {1}, "onward"));

            older.put(NearCache.of(older, ROOMY).get("ada").orElseThrow());

            assertThat(newer.get("ada").orElseThrow().motto()).isEqualTo("onward");
        }

        @Test
        void rowFromTheCacheHasItsVersion() {
            MemberTable members = MemberTable.open(mapper);
            Member stored = members.insert(new Member(1, "ada@example.com", 0));
            NearCache<Integer, Member> near = NearCache.of(members, ROOMY);

            Member cached = hit(near, 1).orElseThrow();
            assertThat(cached).isEqualTo(stored);
            Member next = members.put(new Member(1, "lovelace@example.com", cached.version()));

            assertThat(near.get(1)).contains(next);
            assertThatThrownBy(() -> members.put(cached)).isInstanceOf(ConflictException.class);
        }

        @Test
        void badKeysAreRefusedAsByTheTableAndLeaveNothing() {
            assertThatThrownBy(() -> cache.get("k".repeat(5_000))).isInstanceOf(LimitExceededException.class);
            assertThatThrownBy(() -> cache.getAll(List.of("tea", "\ud800")))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> cache.get(null)).isInstanceOf(NullPointerException.class);
            assertThatThrownBy(() -> NearCache.of(prices, 0)).hasMessageContaining("above zero");

            assertThat(cache.bytes()).isZero();
        }

        @Test
        void closedCacheHoldsNothingAndLeavesTheTableAndOtherCachesWorking() {
            NearCache<String, Price> other = NearCache.of(prices, ROOMY);
            hit(cache, "tea");

            cache.close();
            cache.close();

            assertThat(cache.bytes()).isZero();
            assertThatThrownBy(() -> cache.get("tea")).isInstanceOf(IllegalStateException.class);
            assertThat(hit(other, "tea")).isEqualTo(prices.get("tea")).isPresent();
        }

        @Test
        void cacheOfAClosedMapperServesNothing() {
            hit(cache, "tea");

            mapper.close();

            assertThat(cache.bytes()).isZero();
            assertThatThrownBy(() -> cache.get("tea")).isInstanceOf(StoreUnavailableException.class);
        }
    }
}
