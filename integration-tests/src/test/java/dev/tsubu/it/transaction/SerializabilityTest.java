package dev.tsubu.it.transaction;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.Transaction;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Driver;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SerializabilityTest {
    private static final int ROWS = 5;

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void transactionsAndPlainUpdatesFitOneOrder(Site site) {
        new Workload(site.mapper()).runAndCheck(2, 15);
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    @Tag("slow")
    void longHistoriesFitOneOrder(Site site) {
        new Workload(site.mapper()).runAndCheck(4, 60);
    }

    @Test
    void theyDoNotWithoutTheCheckOfReads() {
        try (Site site = Stores.MEMORY.open()) {
            Driver careless = Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
                if (!method.equals("commitAll")) {
                    return proceed.get();
                }
                Commit commit = (Commit) ((List<?>) subject).get(0);
                Commit unchecked = new Commit(List.of(), commit.writes(), commit.added(), commit.removed());
                return ((AtomicSupport) site.driver()).commitAll(List.of(unchecked), Site.deadline());
            });
            Workload workload = new Workload(site.builder(careless).build());

            assertThatThrownBy(() -> workload.runAndCheck(1, 200)).hasMessageContaining("fit no serial order");
        }
    }

    private static final class Workload {
        private final Mapper mapper;
        private final AppendedTable lists;
        private final History history = new History();
        private final AtomicInteger marks = new AtomicInteger();

        Workload(Mapper mapper) {
            this.mapper = mapper;
            this.lists = AppendedTable.open(mapper);
        }

        void runAndCheck(int threads, int steps) {
            Threads.race(threads, seed -> {
                Random random = new Random(seed);
                for (int i = 0; i < steps; i++) {
                    step(random, true);
                }
                return true;
            });
            Map<Integer, List<Integer>> end = new HashMap<>();
            IntStream.range(0, ROWS).forEach(row -> end.put(row, marksOf(lists.get(row))));
            history.assertSerializable(end);
        }

        private void step(Random random, boolean mayBeOvertaken) {
            int mark = marks.incrementAndGet();
            history.add(
                    random.nextInt(4) == 0
                            ? plainUpdate(mark, random.nextInt(ROWS))
                            : mapper.inTransaction(tx -> transact(tx, mark, random, mayBeOvertaken)));
        }

        private History.Step plainUpdate(int mark, int row) {
            List<Integer> after = marksOf(lists.compute(row, old -> Optional.of(appended(row, marksOf(old), mark))));
            return new History.Step(mark, Map.of(row, after.subList(0, after.size() - 1)), Set.of(row));
        }

        private History.Step transact(Transaction tx, int mark, Random random, boolean mayBeOvertaken) {
            Map<Integer, List<Integer>> read = new HashMap<>();
            Set<Integer> written = new HashSet<>();
            for (int row : random.ints(3, 0, ROWS).distinct().toArray()) {
                List<Integer> seen = marksOf(tx.get(lists, row));
                read.put(row, seen);
                if (random.nextBoolean()) {
                    tx.put(lists, appended(row, seen, mark));
                    written.add(row);
                }
                // The seed makes these races, however the threads happen to run.
                if (mayBeOvertaken && random.nextInt(4) == 0) {
                    Sites.elsewhere(() -> step(random, false));
                }
            }
            return new History.Step(mark, read, written);
        }

        private static Appended appended(int row, List<Integer> before, int mark) {
            return new Appended(
                    row, Stream.concat(before.stream(), Stream.of(mark)).toList());
        }

        private static List<Integer> marksOf(Optional<Appended> row) {
            return row.map(Appended::marks).orElse(List.of());
        }
    }
}
