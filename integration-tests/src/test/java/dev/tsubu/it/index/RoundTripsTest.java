package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Counts the calls to the driver, each of which is one pipelined round trip on Redis. */
class RoundTripsTest {
    @AutoClose
    private final Site site = Stores.REDIS.open();

    private final List<String> trips = new ArrayList<>();
    private final AtomicInteger metaReads = new AtomicInteger();
    private final Mapper mapper =
            site.builder(Tap.on(site.driver(), this::count)).build();
    private final UserTable users = UserTable.open(mapper);
    // The other mapper is kept to the fenced protocol, as on a cluster.
    private final Mapper atomic =
            site.builder(Tap.onAtomic(site.driver(), this::count)).build();

    @Test
    void finderOfAUniqueValueTakesTwo() {
        users.put(User.of(1));

        assertThat(tripsOf(() -> users.findByEmail("user1"))).containsExactly("get", "get");
        assertThat(tripsOf(() -> users.findByEmail("nobody"))).containsExactly("get");
    }

    @Test
    void pageOfAHundredRowsTakesTwo() {
        users.putAll(User.many(500));
        String cursor = users.findByOrg("acme").page(100, null).next();

        assertThat(tripsOf(() -> assertThat(
                                users.findByOrg("acme").page(100, cursor).rows())
                        .hasSize(100)))
                .containsExactly("range", "getAll");
    }

    @Test
    void updateOfNoIndexedColumnTakesTwo() {
        users.put(User.of(1));

        assertThat(tripsOf(() -> users.update(1L, User::visited))).containsExactly("get", "write");
    }

    @Test
    void insertTakesFourHoweverManyIndexesThereAre() {
        SeatTable seats = SeatTable.open(mapper);
        users.put(User.of(0));
        seats.put(SeatTable.builder().build());

        assertThat(tripsOf(() -> users.insert(User.of(1)))).hasSize(4);
        assertThat(tripsOf(() -> seats.insert(new Seat(1, "b", "n", "t", "r", 0, null, 0))))
                .hasSize(4);
    }

    @Test
    void bulkPutTakesNoMoreForMoreRows() {
        users.put(User.of(-1));

        assertThat(tripsOf(() -> users.putAll(User.many(400)))).hasSize(5);
    }

    @Test
    void tableWithoutIndexesPaysOnlyForAnOccasionalReadOfMeta() {
        BareUserTable bare = BareUserTable.open(mapper);
        long start = System.nanoTime();

        for (int id = 0; id < 100; id++) {
            BareUser row = BareUser.of(User.of(id));
            assertThat(tripsOf(() -> bare.insert(row))).containsExactly("write");
            assertThat(tripsOf(() -> bare.put(row))).containsExactly("write");
            assertThat(tripsOf(() -> bare.get(row.id()))).containsExactly("get");
            assertThat(site.read("u:" + id)).isEqualTo(BareUserTable.SCHEMA.encode(row));
            assertThat(tripsOf(() -> bare.delete(row.id()))).containsExactly("write");
        }

        long lifetimes = Duration.ofNanos(System.nanoTime() - start).toSeconds() / 5;
        assertThat(metaReads.longValue()).isBetween(1L, 1 + lifetimes);
        assertThat(site.keys()).isEmpty();
    }

    @Test
    void atomicInsertTakesOneAndOtherWritesTwoHoweverManyIndexesThereAre() {
        SeatTable seats = SeatTable.open(atomic);
        seats.put(SeatTable.builder().build());
        Instant until = Instant.now().plusSeconds(3600);

        assertThat(tripsOf(() -> seats.insert(new Seat(1, "b", "n", "t", "r", 0, until, 0))))
                .containsExactly("commitAll");
        assertThat(tripsOf(() -> seats.put(new Seat(2, "b2", "n2", "t", "r", 0, null, 0))))
                .containsExactly("get", "commitAll");
        assertThat(tripsOf(() -> seats.put(new Seat(1, "b3", "n3", "t3", "r3", 3, until, 0))))
                .containsExactly("get", "commitAll");
        assertThat(tripsOf(() -> seats.update(1, old -> new Seat(1, "b4", "n4", "t4", "r4", 4, null, 0))))
                .containsExactly("get", "commitAll");
        assertThat(tripsOf(() ->
                        seats.update(1, old -> SeatTable.builder(old).mark(1).build())))
                .containsExactly("get", "write");
        assertThat(tripsOf(() -> seats.delete(1))).containsExactly("get", "commitAll");

        seats.deleteAll(List.of(0, 2));
        assertThat(site.keys()).containsOnly("seat#meta");
    }

    @Test
    void atomicBulkPutAndRefusalTakeTwo() {
        UserTable table = UserTable.open(atomic);
        table.put(User.of(-1));

        assertThat(tripsOf(() -> table.putAll(User.many(400)))).containsExactly("getAll", "commitAll");
        assertThat(tripsOf(() -> assertThatThrownBy(() -> table.insert(new User(1000, "user1", "acme", 0, 0)))
                        .isInstanceOf(UniqueViolationException.class)))
                .containsExactly("commitAll", "get");
    }

    @Test
    void touchTakesOneAndTwoWithExpiresAt() {
        VisitTable visits = VisitTable.open(atomic);
        var passes = RoundTripsTest_PassTable.open(atomic);
        visits.put(Visit.of(1));
        passes.put(new Pass(1, "gate", Instant.now().plusSeconds(86_400)));

        assertThat(tripsOf(() -> assertThat(visits.getAndTouch(1)).contains(Visit.of(1))))
                .containsExactly("getAndTouch");
        assertThat(tripsOf(() -> assertThat(passes.getAndTouch(1)).isPresent())).hasSize(2);
    }

    @Test
    void plainPutIsOneWriteWhereCommitsAreAtomicToo() {
        BareUserTable bare = BareUserTable.open(atomic);

        assertThat(tripsOf(() -> bare.put(BareUser.of(User.of(1))))).containsExactly("write");
    }

    @Test
    void clusterWithoutAHashTagIsNotAskedToCommit() {
        try (Site cluster = Stores.CLUSTER.open()) {
            UserTable table = UserTable.open(
                    cluster.builder(Tap.onAtomic(cluster.driver(), this::count)).build());
            table.put(User.of(0));

            assertThat(tripsOf(() -> table.insert(User.of(1)))).hasSize(4).doesNotContain("commitAll");
        }
    }

    private List<String> tripsOf(Runnable call) {
        trips.clear();
        call.run();
        return List.copyOf(trips);
    }

    private Object count(String method, Object subject, Supplier<Object> proceed) {
        if (subject instanceof byte[] key && new String(key, UTF_8).endsWith("#meta")) {
            metaReads.incrementAndGet();
        } else {
            trips.add(method);
        }
        return proceed.get();
    }

    @Model(realName = "pass")
    @Ttl("PT1H")
    record Pass(@Key int id, @Index String gate, @ExpiresAt Instant until) {}
}
