package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tsubu.Change;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Deadline;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryAndChangesTest extends FeedFixture {
    private static final Note FIRST = new Note("a", "first");
    private static final Note SECOND = new Note("a", "second");
    private static final Note OTHER = new Note("a:b c", "other");

    @Test
    void historyHasTheLastWritesOfOneKeyOldestFirst() {
        notes.insert(FIRST);
        notes.put(OTHER);
        notes.update("a", note -> SECOND);
        notes.delete("a");
        notes.put(FIRST);

        assertThat(rows(notes.history("a", Integer.MAX_VALUE))).containsExactly(FIRST, SECOND, null, FIRST);
        assertThat(rows(notes.history("a", 2))).containsExactly(null, FIRST);
        assertThat(notes.history("a", 0)).isEmpty();
        assertThat(notes.history("never", 9)).isEmpty();
    }

    @Test
    void changesComeInOrderWithTheirKeysAndResumeFromAnyPosition() {
        notes.put(FIRST);
        notes.put(OTHER);
        notes.delete(OTHER.id());

        List<Change<String, Note>> all = notes.changes(0, 9, ZERO);

        assertThat(all)
                .extracting(Change::key, Change::row)
                .containsExactly(tuple("a", FIRST), tuple("a:b c", OTHER), tuple("a:b c", null));
        assertThat(notes.changes(all.get(0).position(), 1, ZERO)).containsExactly(all.get(1));
        assertThat(notes.changes(all.get(2).position(), 9, ZERO)).isEmpty();
        assertThat(notes.changes(Long.MAX_VALUE, 9, ZERO)).isEmpty();
        assertThat(notes.history(OTHER.id(), 9)).isEqualTo(all.subList(1, 3));
    }

    @Test
    void callsThatChangeNothingLeaveNoChange() {
        notes.delete("a");
        notes.update("a", note -> SECOND);
        notes.put(FIRST);
        notes.getOrCreate("a", id -> SECOND);

        assertThat(rowsAfter(0, notes)).containsExactly(FIRST);
    }

    @Test
    void feedLongerThanAPageIsComplete() {
        List<Note> many = IntStream.range(0, 2_100)
                .mapToObj(i -> new Note("n" + i, "text"))
                .toList();
        notes.putAll(many);

        assertThat(rowsAfter(0, notes)).isEqualTo(many);
        assertThat(replayed(notes)).isEqualTo(many);
    }

    @Test
    void feedLeavesOutOtherTablesNamespacesAndPlainEntries() {
        NoteTable left = NoteTable.open(mapper("app:left:", Clock.systemUTC()));
        NoteTable right = NoteTable.open(mapper("app:right:", Clock.systemUTC()));
        left.put(FIRST);
        right.put(SECOND);
        SessionTable.open(mapper).put(new Session("a", 1));
        drip.write(new byte[] {1}, "note:a");
        notes.put(OTHER);

        assertThat(rowsAfter(0, notes)).containsExactly(OTHER);
        assertThat(rowsAfter(0, left)).containsExactly(FIRST);
        assertThat(rows(right.changes(0, 1, ZERO))).containsExactly(SECOND);
    }

    @Test
    void waitOutlastsTheMappersTimeoutAndEndsEmpty() {
        notes.put(FIRST);
        long position = notes.changes(0, 1, PATIENCE).get(0).position();
        Duration timeout = Duration.ofMillis(250);
        Duration wait = timeout.multipliedBy(2);
        // On a busy machine a round trip can outlast the timeout, but not every time.
        for (Deadline patience = Deadline.after(PATIENCE); ; ) {
            try (Mapper hasty =
                    Mapper.builder(DripTables.driver(drip)).timeout(timeout).build()) {
                long start = System.nanoTime();

                assertThat(NoteTable.open(hasty).changes(position, 9, wait)).isEmpty();

                assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(wait);
                return;
            } catch (StoreUnavailableException e) {
                assertThat(patience.hasPassed()).as(e.getMessage()).isFalse();
            }
        }
    }

    @Test
    void waiterSleepsThroughHiddenEntriesAndWakesOnARow() throws Exception {
        var waiter = new FutureTask<>(() -> notes.changes(0, 9, PATIENCE));
        ReadThrough.of(notes, keys -> Map.of()).get("absent");
        Thread thread = startWaiting(waiter);
        ReadThrough.of(notes, keys -> Map.of()).get("also absent");
        awaitWaiting(thread);
        assertThat(waiter).isNotDone();

        notes.put(FIRST);

        assertThat(rows(waiter.get())).containsExactly(FIRST);
    }

    @Test
    void closingTheMapperEndsAWait() throws Exception {
        var waiter = new FutureTask<>(() -> notes.changes(0, 9, Duration.ofDays(365_000)));
        startWaiting(waiter);

        mapper.close();

        assertThatThrownBy(waiter::get).hasMessageContaining("closed");
    }

    @Test
    void negativeArgumentsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> notes.history("a", -1));
        assertThatIllegalArgumentException().isThrownBy(() -> notes.changes(-1, 1, ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> notes.changes(0, -1, ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> notes.changes(0, 1, Duration.ofSeconds(-1)));
    }

    private static Thread startWaiting(Runnable waiter) {
        Thread thread = new Thread(waiter);
        thread.start();
        awaitWaiting(thread);
        return thread;
    }

    private static void awaitWaiting(Thread thread) {
        Threads.await("the reader waits", () -> thread.getState() != Thread.State.RUNNABLE);
    }
}
