package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripTimeoutException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.support.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockingTest extends DripContract {
    @Test
    void aReadWakesOnAWrite() throws Exception {
        Background<List<Entry>> reader = Background.blocked(() -> drip.read(0, 9));

        long key = drip.write(bytes("v"));

        assertThat(reader.result()).containsExactly(entry(key, "v"));
    }

    @Test
    void aReadWaitsUntilThereAreEnoughEntriesWithItsTag() throws Exception {
        drip.write(bytes("1"), "t");
        Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9, 3, null));

        drip.write(bytes("other"), "t\0");
        drip.write(bytes("2"), "u", "t");
        Background.awaitBlocked(List.of(reader));
        drip.write(bytes("3"), "t");

        assertThat(texts(reader.result())).containsExactly("1", "2", "3");
    }

    @Test
    void aReadAheadOfTheStreamIgnoresEntriesUpToItsKey() throws Exception {
        Background<List<Entry>> reader = Background.blocked(() -> drip.read(10, 9));

        drip.writeAt(10, bytes("early"));
        Background.awaitBlocked(List.of(reader));
        drip.writeAt(11, bytes("v"));

        assertThat(reader.result()).containsExactly(entry(11, "v"));
    }

    @Test
    void aReadWakesOnTheLastEntryOfALargeBatch() throws Exception {
        Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9));

        drip.writeAll(List.of(NewEntry.of(new byte[5 << 20]), NewEntry.of(bytes("v"), "t")));

        assertThat(texts(reader.result())).containsExactly("v");
    }

    @Test
    void aReadWithTooFewEntriesThrowsWhenItsTimeoutHasPassed() {
        drip.write(bytes("v"));
        long start = System.nanoTime();

        assertThatThrownBy(() -> drip.read(0, 2, 2, Duration.ofMillis(100)))
                .isInstanceOf(DripTimeoutException.class)
                .hasMessageContaining("1 of 2");
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .isBetween(Duration.ofMillis(100), Duration.ofSeconds(20));
    }

    @Test
    void aPollReturnsNothingWhenItsWaitHasPassed() {
        drip.write(bytes("v"), "other");

        assertThat(drip.pollTag(0, "t", 9, Duration.ofMillis(50))).isEmpty();
        assertThat(drip.pollTag(0, "t", 9, Duration.ofSeconds(-1))).isEmpty();
    }

    @Test
    void anInterruptEndsOneReadAndHarmsNoOther() throws Exception {
        AtomicBoolean keptFlag = new AtomicBoolean();
        Background<List<Entry>> other = Background.blocked(() -> drip.read(0, 9));
        Background<List<Entry>> reader = Background.blocked(() -> {
            try {
                return drip.read(0, 9);
            } finally {
                keptFlag.set(Thread.interrupted());
            }
        });

        reader.interrupt();

        assertThat(reader.failure()).isInstanceOf(DripInterruptedException.class);
        assertThat(keptFlag).isTrue();
        drip.write(bytes("v"));
        assertThat(other.result()).hasSize(1);
    }

    @Test
    void closingFailsBlockedReadsAndLaterCalls() {
        Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9));

        drip.close();
        drip.close();

        assertThat(reader.failure()).isInstanceOf(DripClosedException.class);
        assertThatThrownBy(() -> drip.write(bytes("v"))).isInstanceOf(DripClosedException.class);
        assertThatThrownBy(() -> drip.head(1)).isInstanceOf(DripClosedException.class);
    }

    @Test
    void aThousandBlockedReadersHoldUpNoWriteAndEachGetsItsEntry() throws Exception {
        List<Background<List<Entry>>> readers = Background.start(1_000, i -> drip.readTag(0, "reader" + i, 9));
        Background.awaitBlocked(readers);

        // A write that had to wait for a reader's thread or connection would take at least a poll's 25 seconds.
        Drip impatient = drip.withTimeout(Duration.ofSeconds(20));
        for (int i = 0; i < 20; i++) {
            impatient.write(bytes("for nobody"), "other");
        }
        assertThat(readers).noneMatch(Background::isDone);
        drip.writeAll(IntStream.range(0, 1_000)
                .mapToObj(i -> NewEntry.of(bytes("for " + i), "reader" + i))
                .toList());

        for (int i = 0; i < 1_000; i++) {
            if (i % 50 == 0) {
                impatient.write(TOMBSTONE);
            }
            assertThat(texts(readers.get(i).result())).containsExactly("for " + i);
        }
    }
}
