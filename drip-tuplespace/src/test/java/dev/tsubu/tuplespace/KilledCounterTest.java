package dev.tsubu.tuplespace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes increment one tuple, while they and their server are killed with SIGKILL and started again. */
class KilledCounterTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path directory;

    private final Random random = new Random(7);
    private final List<Process> workers = new ArrayList<>();
    private Process server;
    private long port;

    @AfterEach
    void killAll() throws InterruptedException {
        killWorkers(workers.size());
        server.destroyForcibly().waitFor();
    }

    @Test
    void counterSurvivesAKillOfItsWorkersAndOfItsServer() throws Exception {
        countThroughKills(2, 2, 5);
    }

    @Test
    @Tag("slow")
    void counterSurvivesManyKills() throws Exception {
        countThroughKills(4, 10, 100);
    }

    private void countThroughKills(int processes, int kills, int incrementsBetween) throws Exception {
        Files.createFile(directory.resolve("reports"));
        startServer();
        try (Drip drip = CounterProcess.connect(port)) {
            TupleSpace.open(drip, "counter").write("count", 0);
        }
        for (int kill = 0; kill <= kills; kill++) {
            while (workers.size() < processes) {
                workers.add(start("work", Long.toString(port)));
            }
            await("acknowledged", reports("acknowledged").size() + incrementsBetween + random.nextInt(10));
            if (kill % 2 == 1) {
                server.destroyForcibly().waitFor();
                startServer();
            } else {
                // Killing all is sure to hit whichever holds the tuple.
                killWorkers(kill % 4 == 0 || kill == kills ? processes : processes / 2);
            }
        }

        try (Drip drip = CounterProcess.connect(port)) {
            TupleSpace space = TupleSpace.open(drip, "counter");
            // Long enough for the leases of the dead to run out, and for their last requests to be served.
            assertThat(space.read(Template.of("nothing"), CounterProcess.LEASE.multipliedBy(2)))
                    .isEmpty();
            assertThat(space.read(CounterProcess.COUNT, PATIENCE)).isPresent();
            List<List<Object>> counters = space.readAll(CounterProcess.COUNT);
            List<Long> acknowledged = reports("acknowledged");

            assertThat(counters).hasSize(1);
            assertThat(acknowledged).doesNotHaveDuplicates().hasSizeGreaterThan(kills * incrementsBetween);
            assertThat((Long) counters.get(0).get(1)).isBetween((long) acknowledged.size(), (long)
                    reports("sent").size());
        }
    }

    private void startServer() throws Exception {
        int starts = reports("port").size();
        server = start("serve", directory.resolve("drip").toString(), Long.toString(port));
        port = await("port", starts + 1).get(0);
    }

    private void killWorkers(int count) throws InterruptedException {
        List<Process> doomed = workers.subList(0, count);
        doomed.forEach(Process::destroyForcibly);
        for (Process worker : doomed) {
            worker.waitFor();
        }
        doomed.clear();
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                CounterProcess.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectOutput(Redirect.appendTo(directory.resolve("reports").toFile()))
                .redirectError(Redirect.appendTo(directory.resolve("errors").toFile()))
                .start();
    }

    private List<Long> await(String kind, int count) throws Exception {
        long start = System.nanoTime();
        while (reports(kind).size() < count) {
            assertThat(Files.readString(directory.resolve("errors"))).doesNotContain("Exception");
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("time spent waiting for %d reports of '%s'", count, kind)
                    .isLessThan(PATIENCE);
            Thread.sleep(20);
        }
        return reports(kind);
    }

    private List<Long> reports(String kind) throws IOException {
        String text = Files.readString(directory.resolve("reports"));
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith(kind))
                .map(line -> Long.parseLong(line.substring(kind.length() + 1)))
                .toList();
    }
}
