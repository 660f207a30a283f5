package dev.tsubu.it.counter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Counters;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CountersTest {
    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void countsUpAndDownFromZero(Site site) {
        Counters hits = site.mapper().counters("hits");

        assertThat(hits.get("a")).isZero();
        assertThat(hits.add("a", 5)).isEqualTo(5);
        assertThat(hits.add("a", -8)).isEqualTo(-3);
        assertThat(hits.add("b", -1)).isEqualTo(-1);
        assertThat(hits.getAll(List.of("b", "none", "a", "b")))
                .containsExactly(entry("b", -1L), entry("none", 0L), entry("a", -3L));
        assertThat(site.read("#count:hits:a")).asString(UTF_8).isEqualTo("-3");

        hits.reset("a");
        hits.reset("none");
        assertThat(hits.add("a", 1)).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void isExactToBothEndsAndRefusesToPassThem(Site site) {
        Mapper mapper = site.mapper();
        for (Counters counts : List.of(mapper.counters("plain"), mapper.counters("daily", Duration.ofDays(1)))) {
            assertThat(counts.add("up", Long.MAX_VALUE - 1)).isEqualTo(Long.MAX_VALUE - 1);
            assertThat(counts.add("up", 1)).isEqualTo(Long.MAX_VALUE);
            assertThat(counts.add("down", Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);

            assertThatThrownBy(() -> counts.add("up", 1))
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageStartingWith("add on counters '");
            assertThatThrownBy(() -> counts.add("down", -1)).isInstanceOf(LimitExceededException.class);

            assertThat(counts.get("up")).isEqualTo(Long.MAX_VALUE);
            assertThat(counts.add("down", Long.MAX_VALUE)).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void racingMappersEachGetANumberOfTheirOwn(Site site) {
        List<List<Long>> taken = Threads.race(4, thread -> {
            Counters ids = site.mapper().counters("ids");
            return Stream.generate(() -> ids.add("order", 1)).limit(15).toList();
        });

        assertThat(taken.stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.rangeClosed(1, 60).boxed().toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "LIKE_MEMCACHED", "MEMCACHED", "DRIP"})
    void aWindowRunsFromTheFirstAdd(Stores store) {
        TestClock clock = TestClock.stopped();
        try (Site site = store.open(clock)) {
            Counters calls = site.builder(site.driver()).clock(clock).build().counters("calls", Duration.ofMinutes(10));
            calls.add("ada", 1);
            clock.advance(Duration.ofMinutes(10).minusMillis(1));
            assertThat(calls.add("ada", 1)).isEqualTo(2);

            clock.advance(Duration.ofMillis(1));
            assertThat(calls.get("ada")).isZero();
            assertThat(calls.add("ada", 1)).isEqualTo(1);
            clock.advance(Duration.ofMinutes(9));
            assertThat(calls.get("ada")).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void theStoreFreesACountWhenItsFirstWindowEnds(Site site) {
        Mapper mapper = site.mapper();
        mapper.counters("calls").add("ada", 1);
        assertThat(site.ttlOf("#count:calls:ada")).isZero();

        mapper.counters("calls", Duration.ofHours(1)).add("ada", 1);
        mapper.counters("calls", Duration.ofDays(1)).add("ada", 1);

        assertThat(mapper.counters("calls").add("ada", 1)).isEqualTo(4);
        assertThat(site.ttlOf("#count:calls:ada")).isBetween(Duration.ofMinutes(50), Duration.ofMinutes(61));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void namesAndKeysStayText(Site site) {
        Mapper mapper = site.mapper();
        List<String> keys = List.of("", "b:c", "a b\r\nflush_all", "{x}", "%3A", "粒".repeat(300));
        keys.forEach(key -> assertThat(mapper.counters("a").add(key, 1)).isEqualTo(1));

        assertThat(mapper.counters("a:b").add("c", 1)).isEqualTo(1);
        assertThat(mapper.counters("a").getAll(keys).values()).hasSize(6).containsOnly(1L);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void anotherValueIsNeverTakenForACount(Site site) {
        Counters hits = site.mapper().counters("hits");
        site.write("#count:hits:a", "many".getBytes(UTF_8));

        assertThatThrownBy(() -> hits.get("a")).isInstanceOf(CorruptRowException.class);
        assertThatThrownBy(() -> hits.add("a", 1)).isInstanceOf(CorruptRowException.class);
        assertThat(site.read("#count:hits:a")).asString(UTF_8).isEqualTo("many");
    }

    @Test
    void anAddIsOneRoundTripOnRedisAndIsNeverSentAgain() {
        try (TestServer redis = TestServer.redis();
                FaultProxy proxy = FaultProxy.to(redis);
                Mapper mapper = Mapper.open(proxy.uri() + "?timeout=60s")) {
            for (Counters hits : List.of(mapper.counters("plain"), mapper.counters("daily", Duration.ofDays(1)))) {
                hits.add("a", 1);

                // The count has risen before the first reply, so there was no read before the write.
                proxy.failNextReply(FaultProxy.Fault.DISCONNECT);
                assertThatThrownBy(() -> hits.add("a", 1)).isInstanceOf(OutcomeUnknownException.class);

                assertThat(hits.get("a")).isEqualTo(2);
            }
        }
    }

    @Test
    void mistakesAreRefused() {
        try (Mapper mapper = Mapper.open("memory:")) {
            assertThatIllegalArgumentException().isThrownBy(() -> mapper.counters(""));
            assertThatIllegalArgumentException().isThrownBy(() -> mapper.counters("a", Duration.ZERO));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> mapper.counters("a").add("\ud800", 1));
            assertThatThrownBy(() -> mapper.counters("a").add("k".repeat(4096), 1))
                    .isInstanceOf(LimitExceededException.class);
        }
    }
}
