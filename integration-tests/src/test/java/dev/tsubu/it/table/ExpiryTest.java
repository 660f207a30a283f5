package dev.tsubu.it.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExpiryTest {
    @Model(realName = "c")
    @StripKeys
    @Ttl("PT30M")
    record Login(
            @Key String name,
            @Column(rename = 1) long count,
            @Column(rename = 2) @ExpiresAt Instant end,
            @Version long version) {}

    @Model(realName = "offer")
    record Offer(@Key String id, @ExpiresAt Instant end) {}

    private final TestClock clock = TestClock.stopped();

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "LIKE_MEMCACHED", "DRIP"})
    void eachWriteAndTouchStartsTheTtlAgainButAReadDoesNot(Stores store) {
        try (Site site = store.open(clock)) {
            var logins = ExpiryTest_LoginTable.open(site.mapper());
            logins.put(new Login("a", 1, null, 0));

            clock.advance(Duration.ofMinutes(29));
            Login updated = logins.update("a", login -> login).orElseThrow();
            clock.advance(Duration.ofMinutes(29));
            assertThat(logins.getAndTouch("a")).contains(updated);
            clock.advance(Duration.ofMinutes(29));
            assertThat(logins.get("a")).contains(updated);
            clock.advance(Duration.ofMinutes(1));

            assertThat(logins.getAndTouch("a")).isEmpty();
            assertThat(logins.update("a", login -> login)).isEmpty();
            assertThat(logins.insert(new Login("a", 2, null, 0)).count()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void earlierOfTtlAndExpiresAtWinsAlsoForATouch(Site site) {
        var logins = ExpiryTest_LoginTable.open(site.mapper());
        logins.put(new Login("soon", 1, Instant.now().plusSeconds(600), 0));
        logins.put(new Login("late", 1, Instant.MAX, 0));

        logins.getAndTouch("soon");

        assertThat(site.ttlOf("c:soon")).isBetween(Duration.ofMinutes(5), Duration.ofSeconds(601));
        assertThat(site.ttlOf("c:late")).isBetween(Duration.ofMinutes(25), Duration.ofMinutes(30));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void updateKeepsAnExpiryThatItsSchemaDoesNotDeclareAndPutClearsIt(Site site) {
        ExpiryTest_LoginTable.open(site.mapper()).put(new Login("a", 1, null, 0));
        CounterTable counters = CounterTable.open(site.mapper());

        counters.update("a", Counter::plusOne);
        assertThat(site.ttlOf("c:a")).isBetween(Duration.ofMinutes(25), Duration.ofMinutes(30));

        counters.put(new Counter("a", 0));
        assertThat(site.ttlOf("c:a")).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"LIKE_MEMCACHED", "MEMCACHED"})
    void updateKeepsAnExpiryAlsoWhereItMustBeReadFirst(Stores store) {
        try (Site site = store.open()) {
            ExpiryTest_LoginTable.open(site.mapper()).put(new Login("a", 1, null, 0));
            CounterTable counters = CounterTable.open(site.mapper());

            counters.update("a", Counter::plusOne);
            assertThat(Duration.between(Instant.now(), endOf(site, "c:a")))
                    .isBetween(Duration.ofMinutes(25), Duration.ofMinutes(31));

            counters.put(new Counter("a", 0));
            counters.update("a", Counter::plusOne);
            assertThat(endOf(site, "c:a")).isEqualTo(Instant.MAX);
        }
    }

    @Test
    void rowThatMemcachedStillHoldsIsAbsentOnceItsTimeHasCome() {
        try (Site site = Stores.MEMCACHED.open()) {
            var offers = ExpiryTest_OfferTable.open(
                    site.builder(site.driver()).clock(clock).build());
            Instant end = clock.instant().plusSeconds(600);
            offers.putAll(Stream.of("a", "b", "c").map(id -> new Offer(id, end)).toList());
            clock.advance(Duration.ofSeconds(599));
            assertThat(offers.get("a")).isPresent();

            clock.advance(Duration.ofSeconds(1));

            assertThat(site.read("offer:a")).isNotNull();
            assertThat(offers.get("a")).isEmpty();
            assertThat(offers.getAll(List.of("a", "b"))).isEmpty();
            assertThat(offers.update("a", offer -> new Offer("a", null))).isEmpty();
            assertThat(offers.compute("a", offer -> offer.map(old -> new Offer("a", null))))
                    .isEmpty();
            assertThat(offers.insert(new Offer("b", null)))
                    .isEqualTo(offers.get("b").orElseThrow());
            assertThat(ReadThrough.of(offers, ids -> Map.of("c", new Offer("c", null)))
                            .get("c"))
                    .contains(new Offer("c", null));
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void pastTimeRemovesTheRow(Site site) {
        var offers = ExpiryTest_OfferTable.open(site.mapper());
        offers.putAll(List.of(new Offer("put", null), new Offer("updated", null)));

        offers.put(new Offer("put", Instant.MIN));
        assertThat(offers.update(
                        "updated", offer -> new Offer("updated", Instant.now().minusMillis(1))))
                .isEmpty();
        offers.insert(new Offer("inserted", Instant.EPOCH));

        assertThat(offers.getAll(List.of("put", "updated", "inserted"))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowExpiresAtItsTimeAndNullMeansNever(Site site) {
        var offers = ExpiryTest_OfferTable.open(site.mapper());
        offers.put(new Offer("kept", Instant.now().plusMillis(500)));
        offers.put(new Offer("kept", null));
        offers.put(new Offer("brief", Instant.now().plusMillis(500)));

        Threads.await("the row expires", () -> offers.get("brief").isEmpty());

        assertThat(offers.get("kept")).isPresent();
    }

    @Test
    void timeThatMemcachedCannotHoldIsRefused() {
        try (Site site = Stores.MEMCACHED.open()) {
            var offers = ExpiryTest_OfferTable.open(site.mapper());

            assertThatThrownBy(() -> offers.put(new Offer("a", Instant.parse("2040-01-01T00:00:00Z"))))
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageContaining("2038");
            assertThat(offers.get("a")).isEmpty();
        }
    }

    @Test
    void touchNeedsATtl() {
        try (Mapper mapper = Mapper.open("memory:")) {
            assertThatThrownBy(() -> CounterTable.open(mapper).getAndTouch("a"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("@Ttl");
        }
    }

    private static Instant endOf(Site site, String key) {
        return site.driver()
                .getAllWithExpiry(List.of(site.key(key)), Site.deadline())
                .get(0)
                .expiresAt();
    }
}
