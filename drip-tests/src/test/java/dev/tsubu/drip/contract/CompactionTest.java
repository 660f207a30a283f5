package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionResult;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.support.Background;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompactionTest extends DripContract {
    @BeforeEach
    void writeHistory() {
        drip.writeAt(10, bytes("a1"), "a");
        drip.writeAt(20, bytes("plain"));
        drip.writeAt(30, bytes("b1"), "b");
        drip.writeAt(40, bytes("a2"), "a");
        drip.writeAt(50, TOMBSTONE, "b");
    }

    @Test
    void dropsWhatTheRuleLetsGoAndKeepsTheKeysOfTheRest() throws Exception {
        assertThat(drip.compact(Drip.END, CompactionRule.superseded())).isEqualTo(new CompactionResult(2, 3, 30));
        reopen();

        assertThat(keys(drip.read(0, 9))).containsExactly(20L, 40L, 50L);
        assertThat(drip.head(9, "a")).containsExactly(entry(40, "a2", "a"));
        assertThat(drip.fetch(10)).isEmpty();
        assertThat(drip.horizon()).isEqualTo(30);
    }

    @Test
    void leavesEntriesFromTheGivenKeyOn() {
        drip.compact(30, CompactionRule.everything());

        assertThat(keys(drip.head(9))).containsExactly(30L, 40L, 50L);
    }

    @Test
    void droppingEverythingForgetsTheTagsButNotTheLastKey() throws Exception {
        drip.compact(Drip.END, CompactionRule.everything());
        reopen();

        assertThat(drip.tagNext("")).isEmpty();
        assertThat(drip.scanTags(TagRange.prefix(""), 9)).isEmpty();
        assertThat(drip.isLatest(0, "a")).isTrue();
        assertThat(drip.isLatest(0, null)).isTrue();
        assertThat(drip.writeAfter(1, bytes("v"))).isEqualTo(51);
    }

    @Test
    void aConditionOnAllEntriesMeansTheNewestThatIsKept() {
        drip.compact(Drip.END, candidate -> candidate.entry().tags().contains("b"));

        assertThat(drip.writeIfLatest(List.of(new Latest(null, 50)), bytes("v")))
                .isEmpty();
        assertThat(drip.writeIfLatest(List.of(new Latest(null, 40)), bytes("v")))
                .isPresent();
    }

    @Test
    void aTombstoneStaysWhileAnOlderEntryOfItsTagDoes() {
        drip.compact(Drip.END, candidate -> candidate.entry().key() != 30);

        assertThat(keys(drip.head(9))).containsExactly(30L, 50L);
        assertThat(drip.scanTags(TagRange.prefix(""), 9)).isEmpty();
    }

    @Test
    void aReadThatResumesBelowTheHorizonThrows() {
        drip.compact(Drip.END, CompactionRule.superseded());

        assertThatThrownBy(() -> drip.readTag(20, "b", 9))
                .isInstanceOfSatisfying(
                        DripCompactedException.class,
                        e -> assertThat(e.horizon()).isEqualTo(30));
        assertThat(keys(drip.read(30, 9))).containsExactly(40L, 50L);
    }

    @Test
    void aBlockedReadThrowsWhenTheHorizonPassesIt() {
        Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(20, "never", 9));

        drip.compact(Drip.END, CompactionRule.superseded());

        assertThat(reader.failure()).isInstanceOf(DripCompactedException.class);
    }

    @Test
    void pagingThroughWhatIsKeptFailsOnlyIfTheHorizonMoves() {
        long horizon = drip.compact(Drip.END, CompactionRule.superseded()).horizon();

        assertThat(keys(drip.readKept(horizon, 20, null, 1))).containsExactly(40L);
        drip.compact(21, CompactionRule.everything());
        assertThatThrownBy(() -> drip.readKept(horizon, 20, null, 1)).isInstanceOf(DripCompactedException.class);
    }

    @Test
    void aLongReadFromTheStartPassesThroughTheCompactedRange() {
        drip.writeAll(IntStream.range(0, 2_400)
                .mapToObj(i -> NewEntry.of(bytes("v"), "t" + i / 2))
                .toList());

        assertThat(drip.compact(Drip.END, CompactionRule.superseded()).dropped())
                .isEqualTo(1_202);

        assertThat(drip.read(0, 9_999)).hasSize(1_203);
    }

    @Test
    void aBackupHasTheSameEntriesAndBounds() {
        drip.compact(Drip.END, candidate -> candidate.entry().tags().contains("b"));
        Drip copy = open("copy");

        assertThat(drip.backupTo(copy)).isEqualTo(3);

        assertThat(copy.head(9)).isEqualTo(drip.head(9));
        assertThat(copy.lastKey()).isEqualTo(50);
        assertThat(copy.horizon()).isEqualTo(50);
        assertThatIllegalArgumentException().isThrownBy(() -> drip.backupTo(copy));
    }
}
