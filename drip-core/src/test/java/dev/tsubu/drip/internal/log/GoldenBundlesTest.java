package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The files under {@code golden-v2} are a directory of format 2: an entry, and a bundle of three. They never change. */
class GoldenBundlesTest {
    private static final String SEGMENT = Segment.fileName(1);
    private static final long KEY = 7_258_118_400_000_000L;
    private static final List<Entry> ENTRIES = List.of(
            new Entry(KEY, Logs.bytes("alone"), List.of("a")),
            new Entry(KEY + 1, Logs.bytes("first"), List.of("a", "b")),
            new Entry(KEY + 2, new byte[0], List.of("c")),
            new Entry(KEY + 3, Logs.bytes("last"), List.of()));

    private final SimulatedDisk golden = new SimulatedDisk();

    @BeforeEach
    void load() throws IOException {
        for (String name : List.of(Manifest.FILE, SEGMENT)) {
            try (InputStream in = getClass().getResourceAsStream("/golden-v2/" + name)) {
                golden.put(name, in.readAllBytes());
            }
        }
    }

    @Test
    void opensToItsEntries() {
        assertThat(Logs.allAfterOpening(golden)).isEqualTo(ENTRIES);
    }

    @Test
    void theSameWritesGiveTheSameBytes() throws IOException {
        SimulatedDisk fresh = new SimulatedDisk();
        try (Drip drip = fresh.drip(true)) {
            drip.writeAt(KEY, Logs.bytes("alone"), "a");
            List<NewEntry> bundled = ENTRIES.stream()
                    .skip(1)
                    .map(entry -> new NewEntry(entry.value(), entry.tags(), List.of()))
                    .toList();
            drip.writeBundle(Bundle.of(List.of(), bundled));
        }
        Manifest manifest = Manifest.read(golden);
        byte[] expected = golden.bytes(SEGMENT);

        new LogScan(fresh).run(0, 0, segment -> {}, (segment, offset, record) -> {
            record.stamp(manifest.segments().get(0).id(), offset, record.syncedOffset());
            assertThat(record.bytes()).isEqualTo(Arrays.copyOfRange(expected, offset, offset + record.length()));
        });
        assertThat(Verifier.verify(fresh).bytes()).isEqualTo(expected.length);
        manifest.draft(fresh);
        assertThat(fresh.bytes(Manifest.DRAFT)).isEqualTo(golden.bytes(Manifest.FILE));
    }
}
