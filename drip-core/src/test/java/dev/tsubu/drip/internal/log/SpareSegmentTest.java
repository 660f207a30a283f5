package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class SpareSegmentTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    @Test
    void aLargeLogGoesOnInTheSpareAndLeavesNoneBehind() {
        List<Entry> written;
        List<String> steps = new ArrayList<>();
        try (Drip drip = disk.drip(false)) {
            written = Logs.write(drip, 100);
            disk.hook = steps::add;
            written.addAll(Logs.write(drip, 100));

            assertThat(steps).contains("rename drip.spare").noneMatch(step -> step.matches("create .*segment"));
            SimulatedDisk killed = disk.copy();
            assertThat(killed.list()).contains(SpareSegment.FILE);
            assertThat(Logs.allAfterOpening(killed)).isEqualTo(written);
            assertThat(killed.list()).doesNotContain(SpareSegment.FILE);
        }

        assertThat(disk.list()).doesNotContain(SpareSegment.FILE);
        assertThat(Logs.allAfterOpening(disk)).isEqualTo(written);
    }

    @Test
    void aLogThatHasShrunkKeepsNoSpare() {
        try (Drip drip = disk.drip(false)) {
            Logs.write(drip, 100);

            drip.compact(Drip.END, CompactionRule.superseded());

            assertThat(disk.list()).doesNotContain(SpareSegment.FILE);
        }
    }

    @Test
    void closingWaitsForTheSpareSoThatNothingWritesToADirectoryThatIsFree() throws Exception {
        CompletableFuture<Runnable> filling = new CompletableFuture<>();
        Drip drip = open(filling::complete);
        while (!filling.isDone()) {
            Logs.write(drip, 1);
        }
        FutureTask<Void> closing = new FutureTask<>(drip::close, null);
        Logs.startAndAwaitBlocking(closing);

        filling.join().run();

        Logs.result(closing);
        assertThat(disk.list()).doesNotContain(SpareSegment.FILE);
    }

    private Drip open(Executor background) throws IOException {
        return TestDrips.over(FileLog.open(disk, new Settings(false, 256, 1024, 1_000, background)));
    }
}
