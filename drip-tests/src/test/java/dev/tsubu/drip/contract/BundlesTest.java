package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.drip.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BundlesTest extends DripContract {
    @Test
    void entriesGetKeysThatFollowEachOtherAndSurviveReopening() throws Exception {
        long old = drip.write(bytes("old"), "gone");
        List<NewEntry> entries =
                List.of(NewEntry.of(bytes("1"), "a", "b\0"), NewEntry.of(TOMBSTONE, "gone"), NewEntry.of(bytes("3")));

        long key = drip.writeBundle(Bundle.of(List.of(new Latest("gone", old)), entries))
                .orElseThrow();
        reopen();

        assertThat(drip.read(old, 9))
                .containsExactly(entry(key, "1", "a", "b\0"), entry(key + 1, "", "gone"), entry(key + 2, "3"));
        assertThat(drip.scanTags(TagRange.prefix(""), 9))
                .extracting(TagHead::tag)
                .containsExactly("a", "b\0");
        assertThat(drip.write(bytes("next"))).isGreaterThan(key + 2);
    }

    @Test
    void oneFailedConditionOfAnyTagStoresNothing() {
        long key = drip.write(bytes("v"), "other");

        for (Latest wrong : List.of(new Latest("other", 0), new Latest("none", key), new Latest(null, key + 1))) {
            assertThat(drip.writeBundle(bundle(List.of(new Latest("a", 0), wrong), "v", "a", "b")))
                    .isEmpty();
        }
        assertThat(drip.head(9)).hasSize(1);
    }

    @Test
    void aBundleWithoutEntriesOnlyChecks() {
        assertThat(drip.writeBundle(bundle(List.of(new Latest("a", 0)), ""))).isPresent();
        assertThat(drip.lastKey()).isZero();
        long key = drip.write(bytes("v"), "a");

        assertThat(drip.writeBundle(bundle(List.of(new Latest("a", 0)), ""))).isEmpty();
        assertThat(drip.writeBundle(bundle(List.of(new Latest("a", key)), ""))).isPresent();
        assertThat(drip.lastKey()).isEqualTo(key);
    }

    @Test
    void conditionsSeeTheBundlesBeforeThem() {
        List<WriteOutcome> outcomes = drip.writeBundles(List.of(
                bundle(List.of(new Latest("b", 0)), "1", "a", "b"),
                bundle(List.of(new Latest("b", 0)), "2", "c", "d"),
                bundle(List.of(new Latest("c", 0)), ""),
                bundle(List.of(new Latest("d", 0)), "4", "d", "d")));

        assertThat(outcomes).extracting(WriteOutcome::stored).containsExactly(true, false, true, true);
        assertThat(texts(drip.head(9))).containsExactly("1", "1", "4", "4");
    }

    @Test
    void aBundleThatWouldPassTheLastKeyStoresNothing() {
        drip.writeAt(Drip.MAX_KEY - 2, bytes("v"));

        assertThatThrownBy(() -> drip.writeBundle(bundle(List.of(), "v", "a", "b", "c")))
                .isInstanceOf(DripUnavailableException.class);
        assertThat(drip.writeBundle(bundle(List.of(), "v", "a", "b"))).hasValue(Drip.MAX_KEY - 1);
        assertThat(drip.writeBundle(bundle(List.of(), ""))).hasValue(Drip.MAX_KEY);
    }

    @Test
    void readersAndBackupsNeverSeeAPart() throws Exception {
        Background<Void> writer = Background.start(() -> {
            for (int i = 0; i < 60; i++) {
                drip.writeBundle(bundle(List.of(), "" + i, "a", "b", "c", "a" + i, "z" + i));
            }
            return null;
        });

        long after = 0;
        for (int seen = 0; seen < 300; ) {
            List<Entry> polled = drip.poll(after, 1_000, PATIENCE);
            assertThat(polled.size() % 5).isZero();
            after = polled.get(polled.size() - 1).key();
            if (seen == 0) {
                assertThat(drip.backupTo(open("copy")) % 5).isZero();
            }
            seen += polled.size();
            List<String> newest =
                    texts(List.copyOf(drip.newestOf(List.of("a", "b", "c")).values()));
            assertThat(newest).hasSize(3).containsOnly(newest.get(0));
            assertThat(drip.scanTags(TagRange.prefix(""), 1_000).size() % 2).isOne();
        }
        writer.result();
    }

    @Test
    void badBundlesAreRefusedBeforeTheyAreSent() {
        NewEntry half = NewEntry.of(new byte[Bundle.MAX_BYTES / 2]);
        NewEntry conditional = NewEntry.of(bytes("v")).ifLatest(new Latest("a", 0));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bundle.of(List.of(), List.of(half, half)))
                .withMessageContaining("at most " + Bundle.MAX_BYTES);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bundle.of(List.of(), List.of(conditional)))
                .withMessageContaining("give them to the bundle");
    }

    @Test
    @Tag("slow")
    void theLargestBundleIsStored() throws Exception {
        List<Latest> conditions =
                IntStream.range(0, 10_000).mapToObj(i -> new Latest("t" + i, 0)).toList();
        List<NewEntry> entries = new ArrayList<>();
        conditions.forEach(condition -> entries.add(NewEntry.of(new byte[2_000], condition.tag())));
        entries.add(NewEntry.of(
                new byte[Bundle.MAX_BYTES - Bundle.of(conditions, entries).size() - 64]));

        long key = drip.writeBundle(Bundle.of(conditions, entries)).orElseThrow();
        reopen();

        assertThat(drip.isLatest(key + 9_999, "t9999")).isTrue();
        assertThat(drip.lastKey()).isEqualTo(key + 10_000);
    }

    private static Bundle bundle(List<Latest> conditions, String value, String... tags) {
        return Bundle.of(
                conditions,
                Stream.of(tags).map(tag -> NewEntry.of(bytes(value), tag)).toList());
    }
}
