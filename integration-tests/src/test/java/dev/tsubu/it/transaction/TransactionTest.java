package dev.tsubu.it.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.DuplicateKeyException;
import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TransactionTest {
    private final AtomicInteger runs = new AtomicInteger();

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void seesItsOwnWritesAndShowsThemOnlyAtTheEnd(Site site) {
        Mapper mapper = site.mapper();
        AccountTable accounts = AccountTable.open(mapper);
        NoteTable notes = NoteTable.open(mapper);
        accounts.putAll(List.of(Account.of(1, 10), Account.of(2, 20)));

        Map<Long, Account> seen = mapper.inTransaction(tx -> {
            tx.update(accounts, 1L, account -> account.plus(1));
            assertThat(tx.update(accounts, 1L, account -> account.plus(1)))
                    .map(Account::balance)
                    .contains(12L);
            assertThat(tx.delete(accounts, 2L)).isTrue();
            assertThat(tx.delete(accounts, 2L)).isFalse();
            assertThat(tx.update(accounts, 2L, account -> account.plus(1))).isEmpty();
            tx.insert(accounts, Account.of(3, 30));
            tx.update(accounts, 3L, account -> account.plus(3));
            tx.insert(accounts, Account.of(4, 40));
            tx.delete(accounts, 4L);
            tx.put(notes, new Note(1, "draft"));
            tx.put(notes, new Note(1, "first"));
            assertThat(tx.get(notes, 1L)).contains(new Note(1, "first"));
            tx.put(notes, new Note(2, "second"));

            assertThat(accounts.scan()).containsOnly(Account.of(1, 10), Account.of(2, 20));
            assertThat(notes.scan()).isEmpty();
            return tx.getAll(accounts, List.of(4L, 3L, 2L, 1L));
        });

        assertThat(seen.values()).map(Account::balance).containsExactly(33L, 12L);
        assertThat(accounts.findByBank("bank").descending().stream()).containsExactlyElementsOf(seen.values());
        assertThat(accounts.findByIban("iban2")).isEmpty();
        assertThat(notes.scan()).containsOnly(new Note(1, "first"), new Note(2, "second"));
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void runsAgainIfARowThatItOnlyReadHasAppearedChangedOrGone(Site site) {
        Mapper mapper = site.mapper();
        NoteTable notes = NoteTable.open(mapper);
        Queue<Runnable> rivals = new ArrayDeque<>(
                List.of(() -> notes.put(new Note(1, "a")), () -> notes.put(new Note(1, "b")), () -> notes.delete(1L)));

        mapper.useTransaction(tx -> {
            tx.put(notes, new Note(2, tx.get(notes, 1L).map(Note::text).orElse("none") + runs.incrementAndGet()));
            if (!rivals.isEmpty()) {
                Sites.elsewhere(rivals.remove());
            }
        });

        assertThat(notes.get(2L)).contains(new Note(2, "none4"));
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void neitherAResultNorAnExceptionComesOfReadsThatNeverHeldTogether(Site site) {
        Mapper mapper = site.mapper();
        AccountTable accounts = AccountTable.open(mapper);
        accounts.putAll(List.of(Account.of(1, 50), Account.of(2, 50)));

        long total = mapper.inTransaction(tx -> {
            long first = tx.get(accounts, 1L).orElseThrow().balance();
            if (runs.incrementAndGet() < 3) {
                Sites.elsewhere(() -> mapper.useTransaction(other -> Teller.transfer(other, accounts, 1, 2, 7)));
            }
            long sum = first + tx.get(accounts, 2L).orElseThrow().balance();
            if (runs.get() == 1) {
                assertThat(sum).isEqualTo(100);
            }
            return sum;
        });

        assertThat(total).isEqualTo(100);
        assertThat(runs).hasValue(3);
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void aFailureStoresNothing(Site site) {
        Mapper mapper = site.mapper();
        AccountTable accounts = AccountTable.open(mapper);
        accounts.put(Account.of(1, 10));
        RuntimeException own = new RuntimeException();

        assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                    tx.delete(accounts, 1L);
                    throw own;
                }))
                .isSameAs(own);
        assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                    tx.insert(accounts, Account.of(2, 0));
                    tx.insert(accounts, Account.of(1, 0));
                }))
                .isInstanceOf(DuplicateKeyException.class);
        for (String taken : List.of("iban1", "iban2")) {
            assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                        tx.insert(accounts, Account.of(2, 0));
                        tx.insert(accounts, Account.of(3, 0).withIban(taken));
                    }))
                    .isInstanceOf(UniqueViolationException.class)
                    .hasMessageContaining("'account'");
        }

        assertThat(accounts.scan()).containsOnly(Account.of(1, 10));
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void twoRowsSwapTheirUniqueValues(Site site) {
        Mapper mapper = site.mapper();
        AccountTable accounts = AccountTable.open(mapper);
        accounts.putAll(List.of(Account.of(1, 0), Account.of(2, 0)));

        mapper.useTransaction(tx -> {
            tx.update(accounts, 1L, account -> account.withIban("iban2"));
            tx.put(accounts, Account.of(2, 0).withIban("iban1"));
        });

        assertThat(accounts.findByIban("iban1")).map(Account::id).contains(2L);
        assertThat(accounts.findByIban("iban2")).map(Account::id).contains(1L);
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void anOlderSchemaKeepsTheColumnsVersionAndExpiryOfANewerOne(Site site) {
        NewerNoteTable newer = NewerNoteTable.open(site.mapper());
        long first = newer.insert(new NewerNote(1, "a", "ada", 0)).version();
        long second = newer.insert(new NewerNote(2, "b", "bob", 0)).version();
        Mapper mapper = site.mapper();
        NoteTable older = NoteTable.open(mapper);

        mapper.useTransaction(tx -> tx.put(older, new Note(1, "put")));
        mapper.useTransaction(tx -> tx.update(older, 2L, note -> new Note(2, "updated")));

        assertThat(newer.scan())
                .containsOnly(
                        new NewerNote(1, "put", "ada", first + 1), new NewerNote(2, "updated", "bob", second + 1));
        assertThat(site.ttlOf("note:1")).isPositive();
        assertThat(site.ttlOf("note:2")).isPositive();
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void versionsRiseAndAStaleOneIsRefused(Site site) {
        Mapper mapper = site.mapper();
        NewerNoteTable notes = NewerNoteTable.open(mapper);

        NewerNote created = mapper.inTransaction(tx -> {
            tx.put(notes, new NewerNote(1, "a", "ada", 0));
            return tx.update(notes, 1L, note -> new NewerNote(1, "b", "ada", note.version()))
                    .orElseThrow();
        });
        assertThat(notes.get(1L)).contains(created);
        assertThat(site.ttlOf("note:1")).isPositive();
        mapper.useTransaction(tx -> tx.put(notes, created));

        for (NewerNote stale : List.of(created, new NewerNote(1, "new", "ada", 0))) {
            assertThatThrownBy(() -> mapper.useTransaction(tx -> tx.put(notes, stale)))
                    .isInstanceOf(ConflictException.class)
                    .hasMessageContaining("since its version was read");
        }
        assertThat(notes.get(1L)).map(NewerNote::version).contains(created.version() + 1);
    }

    @Test
    void aSlowFunctionDoesNotPutOffAnExpiry() {
        TestClock clock = TestClock.stopped();
        try (Mapper mapper = Mapper.builder("memory:").clock(clock).build()) {
            OfferTable offers = OfferTable.open(mapper);
            mapper.useTransaction(tx -> {
                tx.insert(offers, new Offer(1, clock.instant().plusSeconds(5)));
                tx.insert(offers, new Offer(2, clock.instant().plusSeconds(15)));
                clock.advance(Duration.ofSeconds(10));
            });

            assertThat(offers.scan()).map(Offer::id).containsExactly(2L);
            clock.advance(Duration.ofSeconds(5));
            assertThat(offers.scan()).isEmpty();
        }
    }

    @Test
    void givesUpAtTheDeadline() {
        try (Mapper mapper = Mapper.open("memory:?timeout=100ms")) {
            NoteTable notes = NoteTable.open(mapper);

            assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                        tx.get(notes, 1L);
                        tx.put(notes, new Note(2, "never"));
                        Sites.elsewhere(() -> notes.put(new Note(1, "run" + runs.incrementAndGet())));
                    }))
                    .isInstanceOf(ConflictException.class)
                    .hasMessageStartingWith("transaction failed: other writers won");
            assertThat(notes.get(2L)).isEmpty();
        }
    }

    @Test
    void oneGetAllMakesTwoRoundTripsOnRedis() {
        try (Site site = Stores.REDIS.open()) {
            List<String> trips = new ArrayList<>();
            Mapper mapper = site.builder(Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
                        trips.add(method);
                        return proceed.get();
                    }))
                    .clock(TestClock.stopped())
                    .build();
            AccountTable accounts = AccountTable.open(mapper);
            accounts.putAll(List.of(Account.of(1, 50), Account.of(2, 50)));
            trips.clear();

            mapper.useTransaction(tx -> {
                Map<Long, Account> both = tx.getAll(accounts, List.of(1L, 2L));
                tx.put(accounts, both.get(1L).plus(-5).withIban("new"));
                tx.update(accounts, 2L, account -> account.plus(5));
                tx.insert(accounts, Account.of(3, 0));
            });

            assertThat(trips).containsExactly("getAll", "commitAll");
            assertThat(accounts.scan()).map(Account::balance).containsOnly(45L, 55L, 0L);
        }
    }
}
