package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to the files, a bundle is whole or absent. */
class BundleCrashTest {
    private static final String FIRST = Segment.fileName(1);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final List<Damage> damage = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writeCutShortAtAnyOffsetIsDroppedWhole(boolean syncAlways) throws IOException {
        Drip crashed = disk.drip(syncAlways);
        List<Entry> first = write(crashed, 2);
        write(crashed, 3);
        int start = Logs.recordBytes(first);
        int end = Logs.recordBytes(Logs.all(crashed));

        for (int cut = start; cut < end; cut++) {
            SimulatedDisk image = disk.copy();
            byte[] bytes = image.bytes(FIRST);
            Arrays.fill(bytes, cut, end, (byte) 0);
            image.put(FIRST, bytes);

            assertThat(Verifier.verify(image).entries()).as("cut at %d", cut).isEqualTo(2);
            assertThat(salvage(image)).isEqualTo(first);
            // This marks a clean close, with the start of the bundle still in the file.
            assertThat(Logs.allAfterOpening(image)).isEqualTo(first);
            assertThat(salvage(image)).isEqualTo(first);
            List<Entry> expected = new ArrayList<>(first);
            Drip reopened = image.drip(syncAlways);
            expected.addAll(write(reopened, 1));
            assertThat(Logs.allAfterOpening(image.copy())).isEqualTo(expected);
        }
        assertThat(damage).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void powerCutsLeaveWholeBundles(boolean syncAlways) {
        Random random = new Random(1);
        List<SimulatedDisk> cuts = new ArrayList<>();
        List<List<Entry>> states = new ArrayList<>(List.of(List.of()));
        try (Drip drip = disk.drip(syncAlways)) {
            disk.hook = step -> cuts.add(disk.afterPowerCut(random));
            for (int i = 0; i < 40; i++) {
                write(drip, 1 + random.nextInt(9));
                states.add(Logs.all(drip));
                cuts.add(disk.afterPowerCut(random));
                List<List<Entry>> allowed = states.subList(syncAlways ? i : 0, i + 2);
                for (SimulatedDisk image : cuts) {
                    try (Drip reopened = image.drip(true)) {
                        assertThat(allowed).contains(Logs.all(reopened));
                        assertThat(Logs.byTag(reopened)).isEqualTo(Logs.byTag(Logs.all(reopened)));
                    }
                }
                cuts.clear();
            }
        }
    }

    @Test
    void damageInsideASyncedBundleIsNotTakenForATear() {
        Drip crashed = disk.drip(true);
        int second = Logs.recordBytes(write(crashed, 3).subList(0, 1));
        write(crashed, 2);

        assertThatThrownBy(() -> disk.flipped(FIRST, second + 20).drip(true))
                .isInstanceOf(DripCorruptException.class)
                .hasMessageContaining("offset " + second);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void salvageLeavesOutAllOfADamagedBundleAndSaysSo(boolean withManifest) throws IOException {
        List<Entry> others = new ArrayList<>();
        List<Entry> hit;
        try (Drip drip = disk.drip(true)) {
            others.addAll(write(drip, 2));
            hit = write(drip, 3);
            others.addAll(write(drip, 2));
        }
        if (!withManifest) {
            disk.erase(Manifest.FILE);
        }
        int start = Logs.recordBytes(others.subList(0, 2));
        int end = start + Logs.recordBytes(hit);

        for (int at = start; at < end; at++) {
            damage.clear();
            assertThat(salvage(disk.flipped(FIRST, at))).as("offset %d", at).isEqualTo(others);
            Damage last = damage.get(damage.size() - 1);
            assertThat(List.of(last.from(), last.to())).containsExactly((long) start, (long) end);
            assertThat(last.why()).contains("intact entries left out: 2");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void whatCompactionKeepsOfABundleIsStillOne(int dropped) throws IOException {
        List<Entry> after;
        List<Entry> kept;
        try (Drip drip = disk.drip(true)) {
            long key = write(drip, 4).get(dropped).key();
            after = List.of(drip.fetch(drip.write(Logs.bytes("later"), "t0", "t1", "t2", "t3"))
                    .orElseThrow());
            drip.compact(Drip.END, candidate -> candidate.entry().key() == key);
            kept = Logs.all(drip);
        }

        assertThat(salvage(disk)).hasSize(4).isEqualTo(kept);
        assertThat(damage).isEmpty();
        assertThat(salvage(disk.flipped(disk.segments().get(0), 0))).isEqualTo(after);
    }

    @Test
    void theFormatRisesJustBeforeTheFirstBundleOfSeveralEntries() throws IOException {
        try (Drip drip = disk.drip(true)) {
            write(drip, 1);
            assertThat(Manifest.read(disk).format()).isEqualTo(1);
            List<Integer> atWrites = new ArrayList<>();
            disk.hook = step -> {
                if (step.equals("write " + FIRST)) {
                    atWrites.add(
                            Manifest.read(disk.afterPowerCut(new Random(1))).format());
                }
            };
            write(drip, 2);
            assertThat(atWrites).containsExactly(2);
        }
        try (Drip drip = disk.drip(true)) {
            write(drip, 1);
        }
        assertThat(Manifest.read(disk).format()).isEqualTo(2);
    }

    private static List<Entry> write(Drip drip, int size) {
        List<NewEntry> entries = IntStream.range(0, size)
                .mapToObj(i -> NewEntry.of(Logs.bytes("v" + i), "t" + i))
                .toList();
        assertThat(drip.writeBundle(Bundle.of(List.of(), entries))).isPresent();
        return drip.head(size);
    }

    private List<Entry> salvage(SimulatedDisk image) throws IOException {
        try (Drip drip = new SimulatedDisk().drip(true)) {
            Salvage.copy(Survey.of(image, damage::add), TestDrips.backendOf(drip));
            return Logs.all(drip);
        }
    }
}
