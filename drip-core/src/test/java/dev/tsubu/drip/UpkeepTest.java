package dev.tsubu.drip;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of a compactor, taken one at a time. Keys near 0 are decades old. */
class UpkeepTest {
    private static final Duration MONTH = Duration.ofDays(30);

    private final List<String> warnings = new ArrayList<>();

    @AutoClose
    Drip drip;

    @BeforeEach
    void open(@TempDir Path directory) {
        drip = Drip.open("drip:" + directory + "?sync=os");
    }

    @Test
    void compactsWhatIsOlderOnceThatIsMostOfTheBytes() {
        IntStream.range(0, 2_000).forEach(i -> drip.writeAfter(1, new byte[10], "small" + i));
        IntStream.range(0, 3).forEach(i -> drip.writeAfter(1, new byte[100_000], "large"));
        drip.write(new byte[1], "large");
        drip.write(new byte[1], "large");

        upkeep(MONTH, CompactionRule.superseded()).step();

        assertThat(drip.head(9, "large"))
                .extracting(entry -> entry.value().length)
                .containsExactly(1, 1);
        assertThat(drip.head(9_999)).hasSize(2_002);
    }

    @Test
    void looksAtOnlyAFewEntriesWhileLittleIsDue() {
        drip.writeAfter(1, new byte[10], "0");
        IntStream.range(0, 5_000).forEach(i -> drip.writeAfter(1, new byte[10], "" + i));
        drip.writeAll(Collections.nCopies(9_000, NewEntry.of(new byte[10], "dead, but young")));
        AtomicInteger asked = new AtomicInteger();

        upkeep(MONTH, CompactionRule.superseded().or(candidate -> asked.incrementAndGet() < 0))
                .step();

        assertThat(asked).hasValueBetween(1, 16);
        assertThat(drip.horizon()).isZero();
    }

    @Test
    void failureIsToldOnceAndTriedAgain() {
        IntStream.range(0, 9).forEach(i -> drip.writeAfter(1, new byte[10], "tag"));
        AtomicBoolean broken = new AtomicBoolean(true);
        Upkeep upkeep = upkeep(MONTH, candidate -> {
            if (broken.get()) {
                throw new DripUnavailableException("No room", null);
            }
            return true;
        });

        IntStream.range(0, 3).forEach(i -> assertThat(upkeep.step()).isPositive());
        broken.set(false);
        upkeep.step();

        assertThat(warnings).singleElement().asString().contains("compaction failed", "No room");
        assertThat(drip.head(9)).isEmpty();
        drip.close();
        assertThat(upkeep.step()).isNull();
    }

    @Test
    void warnsOnceWhenMostOfALargeDirectoryIsDead() {
        Upkeep first = upkeep(null, CompactionRule.superseded());
        IntStream.range(0, 20).forEach(i -> drip.write(new byte[1 << 20], "small"));
        first.step();
        IntStream.range(0, 45).forEach(i -> drip.write(new byte[1 << 20], "live" + i));
        first.step();
        assertThat(warnings).isEmpty();

        IntStream.range(0, 45).forEach(i -> drip.write(new byte[0], "live" + i));
        first.step();
        first.step();
        upkeep(null, CompactionRule.superseded()).step();

        assertThat(warnings).singleElement().asString().contains("65 MiB", "keep=30d");
        assertThat(drip.horizon()).isZero();
    }

    @Test
    void nobodyWatchesADripThatHasACompactor() {
        Upkeep watch = upkeep(null, CompactionRule.superseded());
        assertThat(watch.step()).isPositive();

        Compactor.start(drip.withTimeout(MONTH), MONTH, CompactionRule.superseded())
                .close();

        assertThat(watch.step()).isNull();
    }

    @Test
    void closingACompactorEndsItsRunAndLeavesTheDripOpen() {
        IntStream.range(0, 9).forEach(i -> drip.writeAfter(1, new byte[10], "tag"));
        CompletableFuture<Compactor> compactor = new CompletableFuture<>();
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        compactor.complete(Compactor.start(drip, MONTH, candidate -> {
            compactor.join().close();
            thread.complete(Thread.currentThread());
            return true;
        }));

        Thread ran = thread.join();
        compactor.join().close();

        assertThat(ran.isAlive()).isFalse();
        assertThat(drip.head(9)).hasSize(9);
    }

    private Upkeep upkeep(Duration keep, CompactionRule rule) {
        return new Upkeep(drip, keep, rule, (message, cause) -> warnings.add(message));
    }
}
