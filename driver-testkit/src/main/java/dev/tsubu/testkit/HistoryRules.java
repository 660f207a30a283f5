package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.HISTORY;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.HistorySupport.Revision;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The kept writes of a key, and the feed of a prefix. */
abstract class HistoryRules {
    private final StoreUnderTest store;

    HistoryRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void revisionsAreTheLastWritesBeforeAPosition() {
        if (store.refuses(HISTORY)) {
            return;
        }
        store.store("a", "1");
        store.store("ab", "other");
        store.store("a", "2");
        store.apply(store.delete("a"));
        store.store("a", "3");

        List<Revision> all = revisions("a", Long.MAX_VALUE, 9);

        assertThat(describe(all)).containsExactly("a=1", "a=2", "a deleted", "a=3");
        assertThat(all.stream().map(Revision::position))
                .isSorted()
                .doesNotHaveDuplicates()
                .allMatch(at -> at > 0);
        assertThat(describe(revisions("a", Long.MAX_VALUE, 2))).containsExactly("a deleted", "a=3");
        assertThat(describe(revisions("a", all.get(2).position(), 1))).containsExactly("a=2");
        assertThat(revisions("never", Long.MAX_VALUE, 9)).isEmpty();
    }

    @Test
    void writeThatIsNotAppliedLeavesNoRevision() {
        if (store.refuses(HISTORY, INSERT)) {
            return;
        }
        store.apply(store.delete("a"));
        store.store("a", "1");
        store.apply(store.put("a", "2").ifAbsent());

        assertThat(describe(revisions("a", Long.MAX_VALUE, 9))).containsExactly("a=1");
    }

    @Test
    void changesPageThroughTheWritesOfAPrefix() {
        if (store.refuses(HISTORY)) {
            return;
        }
        long start = history().horizon(deadline());
        store.store("t:a", "1");
        store.store("u:a", "other prefix");
        store.apply(Write.put(bytes(store.namespace + "raw2:t:a"), bytes("other table")));
        store.store("t:b", "2");
        store.apply(store.delete("t:a"));

        List<Revision> first = changes(start, 2, Duration.ZERO);
        assertThat(describe(first)).containsExactly("t:a=1", "t:b=2");
        List<Revision> second = changes(first.get(1).position(), 2, Duration.ZERO);
        assertThat(describe(second)).containsExactly("t:a deleted");
        assertThat(changes(second.get(0).position(), 2, Duration.ZERO)).isEmpty();
    }

    @Test
    void changesWaitForAFirstWriteOfTheirPrefix() {
        if (store.refuses(HISTORY)) {
            return;
        }
        long start = history().horizon(deadline());

        List<List<Revision>> results = Race.run(2, thread -> {
            if (thread == 0) {
                return changes(start, 9, Await.PATIENCE);
            }
            store.store("u:a", "other prefix");
            Await.sleep(Duration.ofMillis(100));
            store.store("t:a", "1");
            return List.of();
        });

        assertThat(describe(results.get(0))).containsExactly("t:a=1");
    }

    @Test
    void waitDoesNotUseUpTheDeadline() {
        if (store.refuses(HISTORY)) {
            return;
        }
        long start = history().horizon(deadline());
        Duration wait = Duration.ofMillis(1_100);
        Deadline waited = Deadline.after(wait.minusMillis(50));

        assertThat(history().changes(store.key("t:"), start, 0, 9, wait, Deadline.after(Duration.ofSeconds(1))))
                .isEmpty();
        assertThat(waited.hasPassed()).as("waited in full").isTrue();
    }

    private HistorySupport history() {
        return (HistorySupport) store.driver;
    }

    private List<Revision> revisions(String name, long before, int n) {
        return history().revisions(store.key(name), before, n, deadline());
    }

    private List<Revision> changes(long after, int n, Duration wait) {
        return history().changes(store.key("t:"), after, 0, n, wait, deadline());
    }

    private List<String> describe(List<Revision> revisions) {
        return revisions.stream()
                .map(revision -> store.name(revision.key())
                        + (revision.value() == null ? " deleted" : "=" + text(revision.value())))
                .toList();
    }
}
