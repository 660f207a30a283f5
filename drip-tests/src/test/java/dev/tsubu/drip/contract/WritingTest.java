package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.keys;
import static dev.tsubu.drip.support.Entries.text;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.drip.support.Background;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WritingTest extends DripContract {
    @Test
    void keysAreMicrosecondsSince1970() {
        long before = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        long key = drip.write(bytes("v"));
        long after = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());

        assertThat(key).isBetween(before - 1_000_000, after + 1_000_000);
        assertThat(drip.lastKey()).isEqualTo(key);
    }

    @Test
    void keysStayExactUpToTheGreatest() {
        drip.writeAt(Drip.MAX_KEY - 2, bytes("a"), "t");

        assertThat(drip.write(bytes("b"), "t")).isEqualTo(Drip.MAX_KEY - 1);
        assertThat(drip.writeAfter(5, bytes("c"), "t")).isEqualTo(Drip.MAX_KEY);
        assertThatThrownBy(() -> drip.write(bytes("d"), "t")).isInstanceOf(DripUnavailableException.class);
        assertThat(keys(drip.head(9, "t"))).containsExactly(Drip.MAX_KEY - 2, Drip.MAX_KEY - 1, Drip.MAX_KEY);
        assertThat(drip.older(Drip.END, null)).contains(entry(Drip.MAX_KEY, "c", "t"));
        assertThat(drip.newer(Drip.MAX_KEY, null)).isEmpty();
        assertThat(drip.newer(Drip.END, "t")).isEmpty();
        assertThat(drip.isLatest(Drip.MAX_KEY, "t")).isTrue();
    }

    @Test
    void writeAtRefusesKeysThatAreUsedOrOutOfRange() {
        drip.writeAt(10, bytes("v"));

        for (long key : new long[] {10, 9, 0, -1, Drip.MAX_KEY + 1, Drip.END}) {
            assertThatIllegalArgumentException().isThrownBy(() -> drip.writeAt(key, bytes("w")));
        }
        assertThat(drip.head(9)).containsExactly(entry(10, "v"));
    }

    @Test
    void everyConditionMustHold() {
        long a = drip.write(bytes("v"), "a");
        long b = drip.write(bytes("v"), "b");

        for (Latest wrong : List.of(
                new Latest("a", 0),
                new Latest("a", b),
                new Latest("c", a),
                new Latest("c", -1),
                new Latest("a", Drip.END),
                new Latest(null, 0),
                new Latest(null, a))) {
            assertThat(drip.writeIfLatest(List.of(new Latest("b", b), wrong), bytes("no"), "a"))
                    .isEmpty();
        }
        List<Latest> right = List.of(new Latest("a", a), new Latest("c", 0), new Latest(null, b));
        assertThat(drip.writeIfLatest(right, bytes("yes"), "a")).isPresent();
        assertThat(texts(drip.head(9))).containsExactly("v", "v", "yes");
    }

    @Test
    void conditionsOfABatchSeeItsEarlierEntries() {
        Latest unused = new Latest("a", 0);

        List<WriteOutcome> outcomes = drip.writeAll(List.of(
                NewEntry.of(bytes("1"), "a").ifLatest(unused),
                NewEntry.of(bytes("2"), "a").ifLatest(unused),
                NewEntry.of(bytes("3"), "b")));

        assertThat(outcomes).map(WriteOutcome::stored).containsExactly(true, false, true);
        assertThat(outcomes).allMatch(outcome -> outcome.failure() == null);
        assertThat(texts(drip.head(9))).containsExactly("1", "3");
    }

    @Test
    void racingConditionalWritesLoseNoUpdate() throws Exception {
        drip.write(bytes("0"), "count");

        for (Background<Boolean> writer : Background.start(16, unused -> increment(5))) {
            writer.result();
        }

        assertThat(texts(drip.head(1_000, "count")))
                .isEqualTo(
                        IntStream.rangeClosed(0, 80).mapToObj(Integer::toString).toList());
    }

    @Test
    void followerOfRacingWritersSeesEachEntryOnceInOrder() throws Exception {
        List<Background<List<Long>>> writers = Background.start(
                4,
                unused -> Stream.generate(() -> drip.write(bytes("v"), "t"))
                        .limit(50)
                        .toList());

        List<Long> seen = new ArrayList<>(List.of(0L));
        while (seen.size() <= 200) {
            seen.addAll(keys(drip.readTag(seen.get(seen.size() - 1), "t", 7, 1, PATIENCE)));
        }

        List<Long> written = new ArrayList<>(List.of(0L));
        for (Background<List<Long>> writer : writers) {
            written.addAll(writer.result());
        }
        assertThat(seen)
                .doesNotHaveDuplicates()
                .isEqualTo(written.stream().sorted().toList());
    }

    @Test
    void anInterruptedThreadCanStillWriteAndKeepsItsFlag() {
        Thread.currentThread().interrupt();
        try {
            long key = drip.write(bytes("v"));
            assertThat(drip.fetch(key)).isPresent();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void changingAnArrayChangesNothingStored() {
        byte[] value = bytes("abc");
        long key = drip.write(value);

        value[0] = 'x';
        drip.fetch(key).orElseThrow().value()[1] = 'y';

        assertThat(drip.fetch(key)).contains(entry(key, "abc"));
    }

    private boolean increment(int times) {
        int done = 0;
        while (done < times) {
            Entry count = drip.older(Drip.END, "count").orElseThrow();
            byte[] next = bytes(Integer.toString(Integer.parseInt(text(count)) + 1));
            if (drip.writeIfLatest(List.of(new Latest("count", count.key())), next, "count")
                    .isPresent()) {
                done++;
            }
        }
        return true;
    }
}
