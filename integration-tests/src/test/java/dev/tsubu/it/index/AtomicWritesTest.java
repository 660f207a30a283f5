package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.PartialWriteException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where a write in one step meets the fenced protocol, and rows that it cannot simply renew. */
class AtomicWritesTest {

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "REDIS", "DRIP"})
    void takingTheClaimOfAStalledWriterCancelsItsWrite(Stores store) {
        try (Site site = store.open()) {
            UserTable atomic = UserTable.open(site.mapper());
            atomic.put(User.of(1));
            AtomicInteger stalls = new AtomicInteger();
            UserTable fenced = UserTable.open(site.builder(Tap.on(site.driver(), (method, subject, proceed) -> {
                        if (method.equals("addAll") && stalls.getAndIncrement() == 0) {
                            atomic.insert(new User(2, "wanted", "acme", 1, 0));
                        }
                        return proceed.get();
                    }))
                    .build());

            assertThatThrownBy(() -> fenced.put(new User(1, "wanted", "other", 1, 0)))
                    .isInstanceOf(UniqueViolationException.class);

            assertThat(atomic.findByEmail("wanted")).map(User::id).contains(2L);
            assertThat(atomic.findByEmail("user1")).contains(User.of(1));
        }
    }

    @Test
    void writeThatTheStoreDeclinesGoesTheFencedWay() {
        for (Committed answer : List.of(Committed.NOT_HERE, Committed.NOT_NOW)) {
            try (Site site = Stores.MEMORY.open()) {
                AtomicInteger declined = new AtomicInteger();
                Tap declining = (method, subject, proceed) -> {
                    if (!method.equals("commitAll")) {
                        return proceed.get();
                    }
                    declined.incrementAndGet();
                    return Collections.nCopies(((List<?>) subject).size(), answer);
                };
                UserTable users = UserTable.open(
                        site.builder(Tap.onAtomic(site.driver(), declining)).build());

                users.insert(User.of(1));
                users.putAll(User.many(3));
                users.delete(0L);

                assertThat(declined).hasValue(3);
                assertThat(users.findByOrg("acme").stream()).containsExactly(User.of(1), User.of(2));
                assertThat(users.findByEmail("user2")).contains(User.of(2));
            }
        }
    }

    @Test
    void rowsOfABatchTakeValuesInOrderAndThoseThatClashDoNotQueue() {
        try (Site site = Stores.REDIS.open()) {
            AtomicInteger commits = new AtomicInteger();
            UserTable users = UserTable.open(site.builder(Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
                        commits.addAndGet(method.equals("commitAll") ? 1 : 0);
                        return proceed.get();
                    }))
                    .build());
            users.put(User.of(0));
            commits.set(0);
            List<User> batch = Stream.concat(
                            Stream.of(new User(0, "moved", "acme", 0, 0)),
                            LongStream.range(1, 100).mapToObj(id -> new User(id, "user0", "acme", 0, 0)))
                    .toList();

            assertThatThrownBy(() -> users.putAll(batch)).isInstanceOf(PartialWriteException.class);

            assertThat(commits).hasValue(3);
            assertThat(users.findByOrg("acme").stream()).containsExactlyElementsOf(batch.subList(0, 2));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "REDIS"})
    void touchGivesRemindersToARowThatDidNotExpire(Stores store) {
        try (Site site = store.open()) {
            var lasting = AtomicWritesTest_LastingTable.open(site.mapper());
            lasting.put(new Lasting(1, "token1", "home", 0));
            assertThat(site.keys()).noneMatch(key -> key.contains("#due:"));

            assertThat(VisitTable.open(site.mapper()).getAndTouch(1)).contains(Visit.of(1));

            assertThat(site.ttlOf("visit:1")).isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
            assertThat(site.keys()).filteredOn(key -> key.contains("#due:")).hasSize(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "REDIS"})
    void touchPassesOverAPlaceholder(Stores store) {
        try (Site site = store.open()) {
            site.driver()
                    .write(
                            Write.put(site.key("visit:1"), Placeholder.create()).expiringIn(Duration.ofMinutes(10)),
                            Site.deadline());

            assertThat(VisitTable.open(site.mapper()).getAndTouch(1)).isEmpty();
            assertThat(site.ttlOf("visit:1")).isLessThanOrEqualTo(Duration.ofMinutes(10));
        }
    }

    /** {@link Visit} before it expired. */
    @Model(realName = "visit")
    record Lasting(
            @Key int id,
            @Column(rename = 1) @Unique String token,
            @Column(rename = 2) @Index String page,
            @Column(rename = 3) int clicks) {}
}
