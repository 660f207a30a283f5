package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Entries.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.WriteOutcome;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest extends DripContract {
    @Test
    void theLargestValueComesBackWhole() {
        byte[] value = new byte[Drip.MAX_VALUE_BYTES];
        new Random(1).nextBytes(value);

        long key = drip.write(value, "t");

        assertThat(drip.fetch(key)).contains(new Entry(key, value, List.of("t")));
    }

    @Test
    void theLongestTagCanBeWrittenScannedAndPagedPast() {
        String tag = "\0".repeat(Drip.MAX_TAG_BYTES);

        long key = drip.write(bytes("v"), tag, "z");

        assertThat(drip.isLatest(key, tag)).isTrue();
        assertThat(drip.tagNext("")).contains(tag);
        assertThat(drip.scanTags(TagRange.prefix(""), 9)).map(TagHead::tag).containsExactly(tag, "z");
        assertThat(drip.scanTags(TagRange.prefix("").after(tag), 9))
                .map(TagHead::tag)
                .containsExactly("z");
    }

    @Test
    void entriesMayHaveTheMostTagsAndConditions() {
        String[] tags = tags(Drip.MAX_TAGS);
        Latest[] conditions =
                Stream.of(tags).map(tag -> new Latest("no" + tag, 0)).toArray(Latest[]::new);

        // More values in all than Lua can unpack.
        List<WriteOutcome> outcomes = drip.writeAll(
                Collections.nCopies(40, NewEntry.of(bytes("v"), tags).ifLatest(conditions)));

        assertThat(outcomes).allMatch(WriteOutcome::stored);
        assertThat(drip.head(1, tags[254]).get(0).tags()).containsExactly(tags);
    }

    @Test
    void inputPastALimitIsRefusedAndNothingWritten() {
        assertThatIllegalArgumentException().isThrownBy(() -> drip.write(new byte[Drip.MAX_VALUE_BYTES + 1]));
        assertThatIllegalArgumentException().isThrownBy(() -> drip.write(bytes("v"), tags(Drip.MAX_TAGS + 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> drip.write(bytes("v"), "é".repeat(Drip.MAX_TAG_BYTES / 2) + "x"));
        assertThat(drip.lastKey()).isZero();
    }

    private static String[] tags(int count) {
        return IntStream.range(0, count).mapToObj(i -> "t" + i).toArray(String[]::new);
    }
}
