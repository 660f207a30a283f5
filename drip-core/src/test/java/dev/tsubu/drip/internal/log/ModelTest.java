package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionResult;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.TestDrips;
import dev.tsubu.drip.WriteOutcome;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random operations, reopenings and compactions give what a small model gives. */
class ModelTest {
    private static final List<String> TAGS =
            List.of("a", "a\0", "a\0\0\0", "ab", "abcd", "abcde", "b", "é", "ｱ", "😀", "\udbff\udfff");

    private final StreamModel model = new StreamModel();
    private Random random;
    private Drip drip;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithTheModelOverTinySegments(int seed) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        run(seed, () -> disk.drip(random.nextBoolean()), () -> disk.erase(IndexSummary.FILE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "os"})
    void agreesWithTheModelInADirectory(String sync, @TempDir Path directory) throws IOException {
        run(
                sync.length(),
                () -> Drip.open("drip:" + directory + "?sync=" + sync),
                () -> Files.deleteIfExists(directory.resolve(IndexSummary.FILE)));
    }

    @Test
    void keepsThousandsOfTagsInOrderAsTheyAppearAndDie() throws IOException {
        random = new Random(1);
        SimulatedDisk disk = new SimulatedDisk();
        Settings settings = new Settings(false, 1 << 16, 1 << 16, 1_000, work -> new Thread(work).start());
        NavigableMap<String, Entry> live = new TreeMap<>();
        for (int round = 0; round < 6; round++) {
            try (Drip opened = TestDrips.over(FileLog.open(disk, settings))) {
                for (int i = 0; i < 8_000; i++) {
                    String tag = "t" + random.nextInt(9_000);
                    byte[] value = new byte[round == 3 ? 0 : random.nextInt(4)];
                    live.put(tag, new Entry(opened.write(value, tag), value, List.of(tag)));
                }
                live.values().removeIf(entry -> entry.value().length == 0);
                if (round == 4) {
                    opened.compact(
                            Drip.END,
                            CompactionRule.superseded().or(old -> old.entry().value().length == 0));
                }
                for (String prefix : List.of("", "t1", "t47", "u")) {
                    Map<String, Entry> expected = live.subMap(prefix, true, prefix + "z", false);
                    assertThat(pageThrough(opened, TagRange.prefix(prefix))).isEqualTo(List.copyOf(expected.values()));
                }
                assertThat(pageThrough(opened, TagRange.prefix("").reversed()))
                        .isEqualTo(List.copyOf(live.descendingMap().values()));
            }
        }
    }

    @Test
    void findsEntriesOnEveryPageOfALargeIndex(@TempDir Path directory) {
        int count = 300_000;
        try (Drip opened = Drip.open("drip:" + directory + "?sync=os")) {
            IntStream.range(0, count).forEach(i -> opened.writeAt(2L * i + 2, new byte[0], "all", "t" + i / 3));
        }
        try (Drip opened = Drip.open("drip:" + directory)) {
            for (int i = 1; i < count; i += 97) {
                long key = 2L * i + 2;
                assertThat(opened.fetch(key).orElseThrow().tags()).containsExactly("all", "t" + i / 3);
                assertThat(opened.fetch(key + 1)).isEmpty();
                assertThat(opened.older(key, "all").orElseThrow().key()).isEqualTo(key - 2);
                assertThat(opened.head(9, "t" + i / 3).get(i % 3).key()).isEqualTo(key);
            }
        }
    }

    private static List<Entry> pageThrough(Drip drip, TagRange range) {
        List<Entry> entries = new ArrayList<>();
        List<TagHead> page = drip.scanTags(range, 300);
        while (!page.isEmpty()) {
            page.forEach(head -> entries.add(head.entry()));
            page = drip.scanTags(range.after(page.get(page.size() - 1).tag()), 300);
        }
        return entries;
    }

    private void run(int seed, Supplier<Drip> open, Closeable summary) throws IOException {
        random = new Random(seed);
        drip = open.get();
        try {
            for (int step = 0; step < 300; step++) {
                int choice = random.nextInt(100);
                if (choice < 5) {
                    drip.close();
                    if (choice < 2) {
                        summary.close();
                    }
                    drip = open.get();
                } else if (choice < 9) {
                    compact();
                } else if (choice < 55) {
                    write();
                } else {
                    compareEntries();
                    compareTags();
                }
            }
            assertThat(Logs.all(drip)).isEqualTo(model.entries);
        } finally {
            drip.close();
        }
    }

    private void write() {
        NewEntry entry = entry();
        String[] tags = entry.tags().toArray(String[]::new);
        long at = Math.max(1, model.lastKey + random.nextInt(7) - 3);
        switch (random.nextInt(4)) {
            case 0 -> {
                long expected = Math.max(at, model.lastKey + 1);
                assertThat(drip.writeAfter(at, entry.value(), tags)).isEqualTo(expected);
                model.add(expected, entry);
            }
            case 1 -> {
                if (at > model.lastKey) {
                    model.add(drip.writeAt(at, entry.value(), tags), entry);
                } else {
                    assertThatThrownBy(() -> drip.writeAt(at, entry.value(), tags))
                            .isInstanceOf(IllegalArgumentException.class);
                }
            }
            case 2 ->
                note(
                        entry,
                        drip.writeIfLatest(entry.conditions(), entry.value(), tags)
                                .orElse(0));
            default -> {
                List<NewEntry> batch =
                        Stream.generate(this::entry).limit(random.nextInt(6)).toList();
                List<WriteOutcome> outcomes = drip.writeAll(batch);
                for (int i = 0; i < batch.size(); i++) {
                    assertThat(outcomes.get(i).failure()).isNull();
                    note(batch.get(i), outcomes.get(i).key());
                }
            }
        }
    }

    private void note(NewEntry entry, long key) {
        assertThat(key != 0).isEqualTo(model.holds(entry.conditions()));
        if (key != 0) {
            model.add(key, entry);
        }
    }

    private void compact() {
        CompactionRule odd = candidate -> candidate.entry().value().length % 2 == 1;
        CompactionRule rule = List.of(
                        CompactionRule.everything(),
                        CompactionRule.superseded(),
                        odd,
                        CompactionRule.superseded().or(odd))
                .get(random.nextInt(4));
        long before = key();
        CompactionResult result = drip.compact(before, rule);
        CompactionResult expected = model.compact(before, rule);
        assertThat(result).isEqualTo(new CompactionResult(expected.dropped(), expected.kept(), result.horizon()));
        // Each step of a drop moves the horizon by at least 1, and drops at least one entry.
        assertThat(result.horizon())
                .isBetween(expected.horizon(), expected.horizon() + Math.max(0, expected.dropped() - 1));
        model.horizon = result.horizon();
        model.lastKey = Math.max(model.lastKey, model.horizon);
    }

    private void compareEntries() {
        long key = key();
        String tag = tagOrNull();
        int n = random.nextInt(8);
        List<Entry> later = model.select(tag, key, Drip.END).stream().limit(n).toList();
        List<Entry> earlier = model.select(tag, 0, key);

        assertThat(drip.lastKey()).isEqualTo(model.lastKey);
        assertThat(drip.horizon()).isEqualTo(model.horizon);
        assertThat(drip.fetch(key))
                .isEqualTo(model.entries.stream()
                        .filter(entry -> entry.key() == key)
                        .findAny());
        assertThat(drip.isLatest(key, tag)).isEqualTo(model.newestKey(tag) == key);
        assertThat(drip.before(key, tag, n))
                .isEqualTo(earlier.subList(Math.max(0, earlier.size() - n), earlier.size()));
        assertThat(drip.readKept(model.horizon, key, tag, n)).isEqualTo(later);
        if (key > 0 && key < model.horizon) {
            assertThatThrownBy(() -> drip.newer(key, tag)).isInstanceOf(DripCompactedException.class);
        } else {
            assertThat(drip.readTag(key, tag, n, later.size(), null)).isEqualTo(later);
        }
    }

    private void compareTags() {
        NavigableMap<String, Entry> newest = model.newestByTag();
        String from = tag();
        String to = tagOrNull();
        boolean descending = random.nextBoolean();
        int limit = random.nextInt(6);
        List<TagHead> heads = (descending ? newest.descendingMap() : newest)
                .entrySet().stream()
                        .filter(head -> StreamModel.CODE_POINTS.compare(head.getKey(), from) >= 0)
                        .filter(head -> to == null || StreamModel.CODE_POINTS.compare(head.getKey(), to) < 0)
                        .filter(head -> head.getValue().value().length > 0)
                        .map(head -> new TagHead(head.getKey(), head.getValue()))
                        .limit(limit)
                        .toList();

        assertThat(drip.scanTags(new TagRange(from, to, descending), limit)).isEqualTo(heads);
        assertThat(drip.tagNext(from)).isEqualTo(Optional.ofNullable(newest.higherKey(from)));
        assertThat(drip.tagPrev(from)).isEqualTo(Optional.ofNullable(newest.lowerKey(from)));
        assertThat(drip.newestOf(TAGS)).isEqualTo(newest);
    }

    private NewEntry entry() {
        byte[] value = new byte[random.nextInt(4) == 0 ? 0 : random.nextInt(random.nextInt(30) == 0 ? 2_000 : 40)];
        random.nextBytes(value);
        List<Latest> conditions = Stream.generate(this::tagOrNull)
                .limit(random.nextInt(3))
                .map(tag -> new Latest(tag, random.nextInt(5) == 0 ? key() : model.newestKey(tag)))
                .toList();
        return new NewEntry(
                value, Stream.generate(this::tag).limit(random.nextInt(4)).toList(), conditions);
    }

    private long key() {
        if (model.entries.isEmpty() || random.nextInt(5) == 0) {
            return random.nextBoolean() ? 0 : Drip.END;
        }
        return model.entries.get(random.nextInt(model.entries.size())).key() + random.nextInt(3) - 1;
    }

    private String tag() {
        return TAGS.get(random.nextInt(TAGS.size()));
    }

    private String tagOrNull() {
        return random.nextInt(4) == 0 ? null : tag();
    }
}
