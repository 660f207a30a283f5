package dev.tsubu.it.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.ReadThrough;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReadThroughTest {
    @Model(realName = "p")
    @StripKeys
    @Ttl("PT10M")
    record Price(@Key String item, @Column(rename = 1) int cents) {}

    @Model(realName = "p")
    record Endless(
            @Key String item,
            @ExpiresAt Instant until,
            @Convert(Counting.class) String text) {}

    static final class Counting implements Converter<String, String> {
        static final AtomicInteger ENCODED = new AtomicInteger();

        @Override
        public String toStored(String text) {
            ENCODED.incrementAndGet();
            return text;
        }

        @Override
        public String fromStored(String text) {
            return text;
        }
    }

    private final Map<String, Integer> source = new ConcurrentHashMap<>(Map.of("a", 1, "b", 2, "c", 3));
    private final List<Set<String>> loads = new CopyOnWriteArrayList<>();
    // The first load reads the source, then waits here.
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final Heard heard = new Heard();

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void loadsAllMissesInOneCallAndCachesWhatExists(Site site) {
        gate.complete(null);
        ReadThrough<String, Price> prices = over(site.mapper());

        assertThat(prices.get("b")).contains(new Price("b", 2));
        assertThat(prices.getAll(List.of("c", "none", "b", "a")).keySet()).containsExactly("c", "b", "a");
        assertThat(prices.getAll(List.of("a", "b", "c"))).hasSize(3);

        assertThat(loads).containsExactly(Set.of("b"), Set.of("c", "none", "a"));
        assertThat(site.read("p:none")).isNull();
        prices.invalidateAll(List.of("a", "b"));
        assertThat(ReadThroughTest_PriceTable.open(site.mapper()).getAll(source.keySet()))
                .containsOnlyKeys("c");
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void sixtyFourConcurrentMissesCauseOneLoad(Site site) {
        Set<Thread> missed = ConcurrentHashMap.newKeySet();
        Driver watched = Tap.on(site.driver(), (method, subject, proceed) -> {
            Object result = proceed.get();
            if (missed.add(Thread.currentThread()) && missed.size() == 64) {
                gate.complete(null);
            }
            return result;
        });
        ReadThrough<String, Price> prices = over(site.builder(watched).build());

        assertThat(Threads.race(64, thread -> prices.get("a"))).containsOnly(Optional.of(new Price("a", 1)));
        assertThat(loads).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void loadThatIsOvertakenByAnotherProcessLeavesNothingCached(Site site) {
        CompletableFuture<Optional<Price>> slow = startSlowLoad(over(site.mapper()));

        source.put("a", 10);
        over(site.mapper()).invalidate("a");
        gate.complete(null);

        assertThat(slow.join()).contains(new Price("a", 1));
        assertThat(site.read("p:a")).isNull();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void callAfterAnInvalidateNeverJoinsAnEarlierLoad(Site site) {
        ReadThrough<String, Price> prices = over(site.mapper());
        CompletableFuture<Optional<Price>> slow = startSlowLoad(prices);

        source.put("a", 10);
        over(site.mapper()).invalidate("a");

        assertThat(prices.get("a")).contains(new Price("a", 10));
        gate.complete(null);
        slow.join();
        assertThat(prices.get("a")).contains(new Price("a", 10));
        assertThat(loads).hasSize(2);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowThatDoesNotDecodeIsAReportedMissAndIsReplaced(Site site) {
        gate.complete(null);
        site.write("p:a", new byte[] {(byte) 0xc1});
        Mapper mapper = site.builder(site.driver()).listener(heard).build();

        assertThat(over(mapper).get("a")).contains(new Price("a", 1));

        assertThat(heard.warnings).singleElement().asString().contains("does not decode");
        assertThat(ReadThroughTest_PriceTable.open(mapper).get("a")).contains(new Price("a", 1));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowWithNoExpiryOfItsOwnIsCachedForAnHour(Site site) {
        List<Write> sent = new ArrayList<>();
        Driver watched = Tap.on(site.driver(), (method, subject, proceed) -> {
            if (subject instanceof Write write) {
                sent.add(write);
            }
            return proceed.get();
        });

        endless(site.builder(watched).build()).get("a");

        assertThat(sent)
                .last()
                .extracting(Write::ttlMillis)
                .isEqualTo(Duration.ofHours(1).toMillis());
        assertThat(ReadThroughTest_EndlessTable.open(site.mapper()).get("a")).isPresent();
    }

    @Test
    void loadedRowIsEncodedOnce() {
        try (Mapper mapper = Mapper.open("memory:")) {
            int before = Counting.ENCODED.get();

            endless(mapper).get("a");

            assertThat(Counting.ENCODED).hasValue(before + 1);
        }
    }

    @Test
    void deadCacheIsAReportedMissButInvalidateThrows() {
        gate.complete(null);
        try (TestServer server = TestServer.memcached();
                Mapper mapper = Mapper.builder(server.uri() + "?timeout=300ms")
                        .listener(heard)
                        .build()) {
            ReadThrough<String, Price> prices = over(mapper);
            server.kill();

            assertThat(prices.get("a")).contains(new Price("a", 1));
            assertThat(heard.warnings).singleElement().asString().contains("did not answer");
            assertThatThrownBy(() -> prices.invalidate("a"))
                    .isInstanceOfAny(StoreUnavailableException.class, OutcomeUnknownException.class);
        }
    }

    @Test
    void failureOfALoadReachesTheCallerAndIsNotKept() {
        try (Mapper mapper = Mapper.open("memory:")) {
            ReadThrough<String, Price> prices = over(mapper);
            gate.completeExceptionally(new IOException("the database is down"));

            assertThatThrownBy(() -> prices.get("a")).hasRootCauseMessage("the database is down");
            assertThat(prices.get("a")).contains(new Price("a", 1));
        }
    }

    @Test
    void callersThatShareALoadGetRowsOfTheirOwn() {
        try (Mapper mapper = Mapper.open("memory:")) {
            Price loaded = new Price("a", 1);
            var prices = ReadThrough.of(ReadThroughTest_PriceTable.open(mapper), keys -> Map.of("a", loaded));

            assertThat(prices.get("a").orElseThrow()).isEqualTo(loaded).isNotSameAs(loaded);
        }
    }

    @Test
    void loadMayNotAnswerWithAnotherRow() {
        try (Mapper mapper = Mapper.open("memory:")) {
            var cache = ReadThroughTest_PriceTable.open(mapper);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ReadThrough.of(cache, keys -> Map.of("a", new Price("b", 1)))
                            .get("a"));
            assertThat(cache.scan()).isEmpty();
        }
    }

    private CompletableFuture<Optional<Price>> startSlowLoad(ReadThrough<String, Price> prices) {
        CompletableFuture<Optional<Price>> slow = Threads.start(() -> prices.get("a"));
        Threads.await("the load has read the source", () -> !loads.isEmpty());
        return slow;
    }

    private static ReadThrough<String, Endless> endless(Mapper mapper) {
        return ReadThrough.of(
                ReadThroughTest_EndlessTable.open(mapper), keys -> Map.of("a", new Endless("a", null, "text")));
    }

    private ReadThrough<String, Price> over(Mapper mapper) {
        return ReadThrough.of(ReadThroughTest_PriceTable.open(mapper), keys -> {
            Map<String, Price> rows = keys.stream()
                    .filter(source::containsKey)
                    .collect(Collectors.toMap(key -> key, key -> new Price(key, source.get(key))));
            boolean first = loads.isEmpty();
            loads.add(Set.copyOf(keys));
            if (first) {
                gate.orTimeout(60, TimeUnit.SECONDS).join();
            }
            return rows;
        });
    }
}
