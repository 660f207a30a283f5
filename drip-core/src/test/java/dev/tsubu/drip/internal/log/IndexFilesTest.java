package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An index file that is damaged, stale or missing never gives a wrong answer. */
class IndexFilesTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    /** What first meets damage in an open log. */
    enum FirstCall {
        READ,
        WRITE,
        CONDITIONAL_WRITE,
        COMPACTION
    }

    @Test
    void aCleanReopenUsesTheSavedIndexAndReadsOnlyTheNewestRecord() {
        List<Entry> written = writeAndClose(30);
        List<String> files = disk.indexFiles();
        // A rebuild would meet this damage.
        disk.put(Segment.fileName(1), flip(disk.bytes(Segment.fileName(1)), 0));

        try (Drip drip = disk.drip(true)) {
            assertThat(drip.head(29)).isEqualTo(written.subList(1, 30));
        }
        assertThat(disk.indexFiles()).isEqualTo(files);
    }

    @Test
    void aFlippedCutOrMissingFileIsRebuilt() throws IOException {
        List<Entry> written = writeAndClose(12);

        assertThat(disk.indexFiles()).hasSize(6);
        for (String name : disk.indexFiles()) {
            byte[] whole = disk.bytes(name);
            for (int at = 0; at < whole.length; at += 3) {
                assertOpensTo(with(name, flip(whole, at)), written);
                assertOpensTo(with(name, Arrays.copyOf(whole, at)), written);
            }
            SimulatedDisk image = disk.copy();
            image.erase(name);
            assertOpensTo(image, written);
        }
    }

    @Test
    void anyMixOfOldAndNewFilesGivesTheLogsEntries() {
        List<Entry> written = writeAndClose(7);
        SimulatedDisk old = disk.copy();
        written.addAll(writeAndClose(30));

        assertEveryMixOpensTo(old, written);
    }

    @Test
    void anyMixOfFilesFromBeforeAndAfterACompactionGivesWhatItKept() {
        List<Entry> written = writeAndClose(30);
        SimulatedDisk old = disk.copy();
        try (Drip drip = disk.drip(true)) {
            drip.compact(written.get(1).key(), CompactionRule.everything());
        }

        assertEveryMixOpensTo(old, written.subList(1, 30));
    }

    @Test
    void theIndexOfACopyThatWentItsOwnWayIsNotUsed() {
        List<Entry> written = writeAndClose(9);
        SimulatedDisk copy = disk.copy();
        try (Drip other = copy.drip(true)) {
            other.writeAfter(Drip.MAX_KEY - 1, Logs.bytes("value 0"), "tag9");
        }
        written.addAll(writeAndClose(1));
        copy.indexFiles().forEach(name -> disk.put(name, copy.bytes(name)));

        assertOpensTo(disk, written);
    }

    @ParameterizedTest
    @EnumSource
    void damageUnderAnOpenLogIsRepairedUnseen(FirstCall call) throws IOException {
        List<Entry> before = writeAndClose(12);

        for (String name : disk.indexFiles().subList(1, 6)) {
            for (int at = 0; at < disk.bytes(name).length; at += 9) {
                damageWhileOpen(call, name, at, new ArrayList<>(before));
            }
        }
    }

    @Test
    void repeatedCompactionKeepsTheDiskFlat() {
        try (Drip drip = disk.drip(false)) {
            for (int round = 0; round < 40; round++) {
                for (int i = 0; i < 30; i++) {
                    drip.write(new byte[1], "session " + round + " " + i);
                }
                drip.compact(Drip.END, old -> !old.entry().tags().contains("session 0 0"));

                assertThat(disk.used()).isLessThan(2_000);
            }
        }
    }

    private void damageWhileOpen(FirstCall call, String name, int at, List<Entry> written) throws IOException {
        SimulatedDisk image = disk.copy();
        try (Drip drip = image.drip(true)) {
            image.open(name).write(at, new byte[] {flip(image.bytes(name), at)[at]}, 1);
            switch (call) {
                case READ -> assertHolds(drip, written);
                case WRITE -> written.addAll(Logs.write(drip, 3));
                case CONDITIONAL_WRITE -> {
                    List<Latest> unchanged =
                            List.of(new Latest("tag2", written.get(11).key()));
                    long key =
                            drip.writeIfLatest(unchanged, new byte[1], "tag2").orElseThrow();
                    written.add(new Entry(key, new byte[1], List.of("tag2")));
                }
                case COMPACTION -> {
                    drip.compact(Drip.END, old -> old.entry().tags().contains("tag1"));
                    written.removeIf(entry -> entry.tags().contains("tag1"));
                }
            }
        }
        // Damage that no call met must not be saved as good.
        assertOpensTo(image, written);
    }

    private void assertEveryMixOpensTo(SimulatedDisk old, List<Entry> expected) {
        List<String> names = old.indexFiles();
        assertThat(disk.indexFiles()).isEqualTo(names);
        for (int mix = 0; mix < 1 << names.size(); mix++) {
            SimulatedDisk image = disk.copy();
            for (int i = 0; i < names.size(); i++) {
                if ((mix >> i & 1) != 0) {
                    image.put(names.get(i), old.bytes(names.get(i)));
                }
            }
            assertOpensTo(image, expected);
        }
    }

    private static void assertOpensTo(SimulatedDisk image, List<Entry> expected) {
        try (Drip drip = image.drip(true)) {
            assertHolds(drip, expected);
        }
        assertThat(image.indexFiles()).as("one index, and no leftovers").hasSize(6);
    }

    private static void assertHolds(Drip drip, List<Entry> expected) {
        assertThat(Logs.byTag(drip)).isEqualTo(Logs.byTag(expected));
        assertThat(Logs.all(drip)).isEqualTo(expected);
        expected.forEach(entry -> assertThat(drip.fetch(entry.key())).contains(entry));
        assertThat(drip.scanTags(TagRange.prefix(""), 9).stream()
                        .map(TagHead::tag)
                        .toList())
                .isEqualTo(Logs.byTag(expected).keySet().stream().sorted().toList());
    }

    private List<Entry> writeAndClose(int count) {
        try (Drip drip = disk.drip(true)) {
            drip.tagNext("");
            return Logs.write(drip, count);
        }
    }

    private SimulatedDisk with(String name, byte[] bytes) {
        SimulatedDisk image = disk.copy();
        image.put(name, bytes);
        return image;
    }

    private static byte[] flip(byte[] bytes, int at) {
        byte[] flipped = bytes.clone();
        flipped[at] ^= (byte) (1 << (at % 8));
        return flipped;
    }
}
