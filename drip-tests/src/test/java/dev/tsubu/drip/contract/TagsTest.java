package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TagsTest extends DripContract {
    /** In code point order. Each means something to Redis, Lua, a URL or UTF-16. */
    private static final List<String> ODD = List.of(
            "\0",
            "\0\0",
            "\0\1",
            "\1",
            "\1\1",
            "\1\2",
            "\2",
            "\n",
            "\r\n",
            " ",
            "%",
            "%00",
            "&x=y",
            "(",
            "+",
            "-",
            "1:a",
            "[",
            "a",
            "a\0",
            "a\0b",
            "a\1",
            "a b",
            "ab",
            "e\u0301",
            "{a}",
            "\u007f",
            "é",
            "ÿ",
            "ｱ",
            "\uffff",
            "😀",
            Character.toString(Character.MAX_CODE_POINT));

    @Test
    void oddTagsStayApart() {
        writeOddTags();

        for (String tag : ODD) {
            List<Entry> found = drip.head(9, tag);
            assertThat(found).containsExactly(entry(found.get(0).key(), tag, tag));
            assertThat(drip.readTag(0, tag, 9)).isEqualTo(found);
            assertThat(drip.writeIfLatest(List.of(new Latest(tag, 0)), TOMBSTONE))
                    .isEmpty();
            assertThat(drip.writeIfLatest(List.of(new Latest(tag, found.get(0).key())), TOMBSTONE))
                    .isPresent();
        }
        assertThat(drip.newestOf(ODD).keySet()).containsExactlyElementsOf(ODD);
    }

    @Test
    void tagsSortByCodePoint() {
        writeOddTags();

        assertThat(drip.scanTags(TagRange.prefix(""), 99)).map(TagHead::tag).isEqualTo(ODD);
        for (int i = 0; i < ODD.size(); i++) {
            assertThat(drip.tagNext(i == 0 ? "" : ODD.get(i - 1))).contains(ODD.get(i));
            assertThat(drip.tagPrev(ODD.get(i)).orElse("")).isEqualTo(i == 0 ? "" : ODD.get(i - 1));
        }
        assertThat(drip.tagNext(ODD.get(ODD.size() - 1))).isEmpty();
        assertThat(drip.tagPrev("")).isEmpty();
    }

    @Test
    void anEntryKeepsItsDistinctTagsInTheOrderWritten() {
        List<String> shuffled = new ArrayList<>(ODD);
        Collections.shuffle(shuffled, new Random(1));

        long key = drip.write(
                bytes("v"), Stream.concat(shuffled.stream(), ODD.stream()).toArray(String[]::new));

        assertThat(drip.fetch(key).orElseThrow().tags()).isEqualTo(shuffled);
    }

    @Test
    void scanKeepsToItsRangeInBothDirections() {
        writeOddTags();

        assertThat(scan(TagRange.prefix("a\0"))).containsExactly("a\0", "a\0b");
        assertThat(scan(new TagRange("a", "ab", true))).containsExactly("a b", "a\1", "a\0b", "a\0", "a");
        assertThat(scan(TagRange.prefix("a").after("a"))).containsExactly("a\0", "a\0b", "a\1", "a b", "ab");
        assertThat(scan(new TagRange("", "\0\1", true))).containsExactly("\0\0", "\0");
        assertThat(scan(new TagRange("b", "a", false))).isEmpty();
        assertThat(scan(new TagRange("", "", false))).isEmpty();
        assertThat(scan(new TagRange("a", "a", true))).isEmpty();
    }

    @Test
    void scanLeavesOutTagsWhileTheirNewestValueIsEmpty() {
        drip.writeAt(1, bytes("v"), "a", "b", "c");
        drip.writeAt(2, TOMBSTONE, "a", "b");
        drip.writeAt(3, bytes("again"), "b");

        assertThat(drip.scanTags(TagRange.prefix(""), 9))
                .containsExactly(
                        new TagHead("b", entry(3, "again", "b")), new TagHead("c", entry(1, "v", "a", "b", "c")));
        assertThat(drip.tagNext("")).contains("a");
    }

    @Test
    void malformedTagsAreRefused() {
        for (String tag : List.of("", "a\ud83d", "\ude00")) {
            assertThatIllegalArgumentException().isThrownBy(() -> drip.write(bytes("v"), "fine", tag));
            assertThatIllegalArgumentException().isThrownBy(() -> drip.head(1, tag));
            assertThatIllegalArgumentException().isThrownBy(() -> drip.newer(0, tag));
        }
        assertThat(drip.lastKey()).isZero();
    }

    private void writeOddTags() {
        drip.writeAll(ODD.stream()
                .sorted(Comparator.comparing(String::hashCode))
                .map(tag -> NewEntry.of(bytes(tag), tag))
                .toList());
    }

    private List<String> scan(TagRange range) {
        return drip.scanTags(range, 99).stream().map(TagHead::tag).toList();
    }
}
