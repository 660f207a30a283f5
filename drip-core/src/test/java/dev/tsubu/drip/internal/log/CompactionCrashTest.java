package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the process, and cuts the power, before each step of a compaction that takes several drops. */
class CompactionCrashTest {
    private static final CompactionRule RULE =
            CompactionRule.superseded().or(old -> old.entry().value().length == 0);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void crashAtAnyStepDropsOnlyTheOldestDoomedEntriesAndErasesThem(boolean syncAlways) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        Settings settings = new Settings(syncAlways, 256, 1024, 40, Runnable::run);
        Random random = new Random(1);
        try (Drip drip = TestDrips.over(FileLog.open(disk, settings))) {
            for (int i = 0; i < 120; i++) {
                byte[] value = i % 4 == 3 ? new byte[0] : Logs.bytes("<value " + i + ">");
                drip.write(value, "row" + random.nextInt(20));
            }
        }
        List<Entry> before;
        List<Entry> after;
        List<SimulatedDisk> crashes = new ArrayList<>();
        try (Drip drip = TestDrips.over(FileLog.open(disk, settings))) {
            before = Logs.all(drip);
            disk.hook = step -> crashes.addAll(List.of(disk.copy(), disk.afterPowerCut(random)));
            drip.compact(Drip.END, RULE);
            disk.hook.before("returning");
            disk.hook = step -> {};
            after = Logs.all(drip);
        }

        Set<Long> horizons = new HashSet<>();
        crashes.forEach(image -> horizons.add(check(image, before, after)));

        assertThat(horizons).as("the start, and each step of three drops").hasSizeGreaterThan(4);
        assertThat(Logs.allAfterOpening(crashes.get(crashes.size() - 1))).isEqualTo(after);
    }

    /** Returns the horizon that the crash left. */
    private static long check(SimulatedDisk image, List<Entry> before, List<Entry> after) {
        try (Drip drip = image.drip(true)) {
            long horizon = drip.horizon();
            List<Entry> expected = before.stream()
                    .filter(entry -> entry.key() > horizon || after.contains(entry))
                    .toList();
            assertThat(Logs.all(drip)).isEqualTo(expected);
            assertThat(drip.scanTags(TagRange.prefix(""), 99))
                    .as("no deleted row is back")
                    .hasSameSizeAs(after);

            String files = image.list().stream()
                    .map(name -> new String(image.bytes(name), ISO_8859_1))
                    .collect(joining());
            for (Entry entry : before) {
                String value = new String(entry.value(), ISO_8859_1);
                assertThat(files.contains(value)).as(value).isEqualTo(value.isEmpty() || expected.contains(entry));
            }

            drip.compact(Drip.END, RULE);
            assertThat(Logs.all(drip)).isEqualTo(after);
            return horizon;
        }
    }
}
