package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import java.time.Duration;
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
}
