package dev.tsubu.drip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/drip.md. */
class DripGuideTest {
    @TempDir
    Path directory;

    @Test
    void writesAndFollowsATag() {
        List<String> seen = new ArrayList<>();
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.write("created".getBytes(UTF_8), "orders", "order:42");
            drip.write("paid".getBytes(UTF_8), "orders", "order:42");

            long cursor = 0;
            for (Entry entry : drip.pollTag(cursor, "orders", 100, Duration.ofSeconds(5))) {
                seen.add(new String(entry.value(), UTF_8));
                cursor = entry.key();
            }
            assertThat(cursor).isEqualTo(drip.lastKey());
        }
        assertThat(seen).containsExactly("created", "paid");
    }

    @Test
    void writesSeveralEntriesOrNone() {
        try (Drip drip = Drip.open("drip:" + directory)) {
            List<Latest> unshipped = List.of(new Latest("shipment:42", 0));
            List<NewEntry> entries = List.of(
                    NewEntry.of("shipped".getBytes(UTF_8), "order:42"),
                    NewEntry.of("by sea".getBytes(UTF_8), "shipment:42"));
            OptionalLong firstKey = drip.writeBundle(Bundle.of(unshipped, entries));

            assertThat(firstKey).hasValue(drip.lastKey() - 1);
        }
    }

    @Test
    void writesOnlyIfNothingCameBetween() {
        try (Drip drip = Drip.open("drip:" + directory)) {
            long seen = drip.older(Drip.END, "order:42").map(Entry::key).orElse(0L);
            List<Latest> unchanged = List.of(new Latest("order:42", seen));
            OptionalLong key = drip.writeIfLatest(unchanged, "shipped".getBytes(UTF_8), "orders", "order:42");

            assertThat(key).hasValue(drip.lastKey());
            assertThat(drip.writeIfLatest(unchanged, new byte[1], "order:42")).isEmpty();
        }
    }

    @Test
    void compactorKeepsAMonth() throws InterruptedException {
        try (Drip drip = Drip.open("drip:" + directory);
                Compactor compactor = Compactor.start(drip, Duration.ofDays(30), CompactionRule.everything())) {
            List<String> warnings = new CopyOnWriteArrayList<>();
            compactor.warnTo((message, cause) -> warnings.add(message));
            drip.writeAt(1, new byte[999]);
            long recent = drip.write(new byte[1]);

            while (drip.horizon() == 0 && warnings.isEmpty()) {
                Thread.sleep(20);
            }

            assertThat(drip.head(9)).extracting(Entry::key).containsExactly(recent);
        }
    }

    @Test
    void compactsAndPagesThroughWhatIsKept() {
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.writeAt(1, new byte[1], "a");
            long newest = drip.writeAt(2, new byte[1], "a");
            drip.writeAt(3, new byte[1], "debug");
            List<Entry> kept = new ArrayList<>();

            long monthAgo = Instant.now().minus(Duration.ofDays(30)).toEpochMilli() * 1_000;
            CompactionRule debug = candidate -> candidate.entry().tags().contains("debug");
            drip.compact(monthAgo, CompactionRule.superseded().or(debug));

            long horizon = drip.horizon();
            long cursor = 0;
            List<Entry> page = drip.readKept(horizon, cursor, null, 1_000);
            while (!page.isEmpty()) {
                kept.addAll(page);
                cursor = page.get(page.size() - 1).key();
                page = drip.readKept(horizon, cursor, null, 1_000);
            }
            cursor = Math.max(cursor, horizon); // ordinary reads go on from here

            assertThat(kept).extracting(Entry::key).containsExactly(newest);
            assertThat(drip.poll(cursor, 1, Duration.ZERO)).isEmpty();
        }
    }
}
