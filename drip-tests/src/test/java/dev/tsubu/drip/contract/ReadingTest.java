package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.WriteOutcome;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadingTest extends DripContract {
    @Test
    void anUnusedStreamHasNothing() {
        assertThat(drip.lastKey()).isZero();
        assertThat(drip.horizon()).isZero();
        assertThat(drip.fetch(1)).isEmpty();
        assertThat(drip.head(5)).isEmpty();
        assertThat(drip.poll(0, 5, Duration.ZERO)).isEmpty();
        assertThat(drip.newestOf(List.of("a"))).isEmpty();
        assertThat(drip.scanTags(TagRange.prefix(""), 5)).isEmpty();
        assertThat(drip.tagNext("")).isEmpty();
        assertThat(drip.tagPrev("z")).isEmpty();
        assertThat(drip.isLatest(0, null)).isTrue();
    }

    @Test
    void keysBeyondEitherEndAreClamped() {
        drip.writeAt(1, bytes("v"), "t");

        for (String tag : Arrays.asList("t", null)) {
            assertThat(drip.newer(Long.MIN_VALUE, tag)).isPresent();
            assertThat(drip.newer(Drip.END, tag)).isEmpty();
            assertThat(drip.older(Drip.END, tag)).isPresent();
            assertThat(drip.older(1, tag)).isEmpty();
            assertThat(drip.older(Long.MIN_VALUE, tag)).isEmpty();
        }
        assertThat(drip.fetch(0)).isEmpty();
        assertThat(drip.fetch(Drip.END)).isEmpty();
    }

    @Test
    void aCountOfZeroReturnsNothing() {
        drip.write(bytes("v"), "t");

        assertThat(drip.read(0, 0)).isEmpty();
        assertThat(drip.head(0)).isEmpty();
        assertThat(drip.scanTags(TagRange.prefix(""), 0)).isEmpty();
    }

    @Test
    void impossibleCountsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> drip.head(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> drip.read(0, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> drip.read(0, 1, 2, Duration.ZERO));
    }

    @Test
    void answersOfManyEntriesComeWhole() {
        assertComeWhole(2_100, 1);
    }

    @Test
    void answersOfManyBytesComeWhole() {
        assertComeWhole(6, 1 << 20);
    }

    @Test
    void newestOfKeepsTheOrderAskedAndTombstones() {
        drip.writeAt(1, bytes("old"), "a", "b");
        drip.writeAt(2, TOMBSTONE, "b");

        assertThat(drip.newestOf(List.of("b", "none", "a", "b")))
                .containsExactly(Map.entry("b", entry(2, "", "b")), Map.entry("a", entry(1, "old", "a", "b")));
    }

    private void assertComeWhole(int count, int valueBytes) {
        List<String> tags =
                IntStream.range(0, count).mapToObj(i -> "t" + (10_000 + i)).toList();
        byte[] value = bytes("v".repeat(valueBytes));
        List<Long> written = drip
                .writeAll(
                        tags.stream().map(tag -> NewEntry.of(value, tag, "all")).toList())
                .stream()
                .map(WriteOutcome::key)
                .toList();

        assertThat(keys(drip.read(0, Integer.MAX_VALUE))).isEqualTo(written);
        assertThat(keys(drip.readTag(0, "all", count - 1, count - 1, PATIENCE)))
                .isEqualTo(written.subList(0, count - 1));
        assertThat(keys(drip.head(Integer.MAX_VALUE))).isEqualTo(written);
        assertThat(keys(drip.head(count - 1, "all"))).isEqualTo(written.subList(1, count));
        assertThat(keys(List.copyOf(drip.newestOf(tags).values()))).isEqualTo(written);
        assertThat(drip.scanTags(TagRange.prefix("t"), Integer.MAX_VALUE))
                .map(TagHead::tag)
                .isEqualTo(tags);
        assertThat(drip.scanTags(TagRange.prefix("t").reversed(), count - 1))
                .map(TagHead::tag)
                .isEqualTo(
                        tags.stream().skip(1).sorted(Comparator.reverseOrder()).toList());
    }
}
