package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ManualUpkeep;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.it.index.IndexLifecycleTest.ByEmail;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The moments at which an index starts or comes back, while writers still go by their copy of the list. */
class StartingAnIndexTest {
    private final TestClock clock = TestClock.stopped();

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rowThatAnUnawareWriterAddsToTheEmptyTableIsFound(Site site) {
        BareUserTable older =
                BareUserTable.open(site.builder(site.driver()).clock(clock).build());
        older.delete(1L);
        UserTable users =
                UserTable.open(site.builder(site.driver()).clock(clock).build());
        assertThat(users.findByEmail("user1")).isEmpty();
        older.put(BareUser.of(User.of(1)));

        clock.advance(Duration.ofSeconds(8));
        ManualUpkeep.watchAndRepair(users);

        assertThat(users.findByEmail("user1")).contains(User.of(1));
        assertThatThrownBy(() -> users.put(new User(2, "user1", null, 0, 0)))
                .isInstanceOf(UniqueViolationException.class);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rowThatIsOnItsWayWhileAnIndexComesBackIsFound(Site site) {
        var operator = IndexLifecycleTest_ByEmailTable.open(IndexLifecycleTest.hurried(site));
        operator.put(new ByEmail(1, "first", null));
        operator.dropIndex("email");
        AtomicBoolean held = new AtomicBoolean();
        Driver slow = Tap.on(site.driver(), (method, subject, proceed) -> {
            if (subject instanceof Write && !held.getAndSet(true)) {
                operator.rebuildIndexes();
                clock.advance(Duration.ofSeconds(7));
            }
            return proceed.get();
        });

        IndexLifecycleTest_ByEmailTable.open(site.builder(slow).clock(clock).build())
                .put(new ByEmail(2, "late", null));

        assertThat(held).isTrue();
        assertThat(operator.findByEmail("late")).contains(new ByEmail(2, "late", null));
    }

    @ParameterizedTest
    @ValueSource(ints = 200)
    void threadsThatWaitForTheStartDoNotQueueForRoundTripsOfTheirOwn(int count) {
        try (Site site = Stores.REDIS.open()) {
            List<Thread> threads = new CopyOnWriteArrayList<>();
            AtomicBoolean listed = new AtomicBoolean();
            AtomicInteger laterReads = new AtomicInteger();
            Driver driver = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (subject instanceof Write) {
                    Threads.await(
                            "all other threads wait for this one",
                            () -> threads.stream()
                                            .filter(thread -> thread.getState() == Thread.State.WAITING)
                                            .count()
                                    == count - 1);
                    listed.set(true);
                } else if (listed.get() && subject instanceof byte[] key && new String(key, UTF_8).endsWith("#meta")) {
                    laterReads.incrementAndGet();
                }
                return proceed.get();
            });
            UserTable users = UserTable.open(site.builder(driver).clock(clock).build());

            List<Optional<User>> found = Threads.race(count, thread -> {
                threads.add(Thread.currentThread());
                return users.findByEmail("nobody");
            });

            assertThat(found).containsOnly(Optional.empty());
            assertThat(laterReads).hasValueLessThan(count / 10);
        }
    }

    @Test
    @Tag("slow")
    void tenThousandThreadsMakeTheFirstUse() {
        threadsThatWaitForTheStartDoNotQueueForRoundTripsOfTheirOwn(10_000);
    }
}
