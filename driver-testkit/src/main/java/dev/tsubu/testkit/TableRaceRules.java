package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.INSERT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.DuplicateKeyException;
import dev.tsubu.testkit.Models.Counter;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables under threads that compete for one row. */
abstract class TableRaceRules extends TableSetup {
    TableRaceRules(StoreUnderTest store) {
        super(store);
    }

    @Test
    void eightThreadsLoseNoUpdate() {
        raceUpdates(50);
    }

    @Test
    @Tag("slow")
    void eightThreadsLoseNoneOfFiveHundredUpdatesEach() {
        raceUpdates(500);
    }

    private void raceUpdates(int each) {
        counters.put(new Counter("a", 0));
        if (refuses(() -> counters.update("a", TableSetup::increment), COMPARE_AND_SET)) {
            return;
        }
        Race.run(8, thread -> {
            for (int i = 0; i < each; i++) {
                counters.update("a", TableSetup::increment);
            }
            return thread;
        });

        assertThat(counters.get("a")).contains(new Counter("a", 8L * each));
    }

    @Test
    void oneOfSixteenRacingInsertsWins() {
        if (refuses(() -> counters.insert(new Counter("a", 0)), INSERT)) {
            return;
        }
        List<Boolean> won = Race.run(16, thread -> {
            try {
                counters.insert(new Counter("a", thread));
                return true;
            } catch (DuplicateKeyException lost) {
                return false;
            }
        });

        assertThat(won).containsOnlyOnce(true);
        assertThat(counters.get("a")).contains(new Counter("a", won.indexOf(true)));
    }

    @Test
    void racingCallersOfGetOrCreateAllGetTheStoredRow() {
        if (refuses(() -> counters.getOrCreate("a", name -> new Counter(name, 0)), INSERT)) {
            return;
        }
        List<Counter> rows = Race.run(16, thread -> counters.getOrCreate("a", name -> new Counter(name, thread)));

        assertThat(rows).containsOnly(counters.get("a").orElseThrow());
    }

    @Test
    void rowThatIsBeingRewrittenIsNeverMissed() {
        counters.put(new Counter("a", 0));
        AtomicBoolean writing = new AtomicBoolean(true);

        Race.run(3, thread -> {
            if (thread == 0) {
                try {
                    IntStream.range(0, 300).forEach(i -> counters.put(new Counter("a", i)));
                } finally {
                    writing.set(false);
                }
            }
            do {
                assertThat(counters.get("a")).isPresent();
                assertThat(counters.getAll(List.of("a"))).hasSize(1);
            } while (writing.get());
            return thread;
        });
    }
}
