package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What the tests of the file log share. */
final class Logs {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Logs() {}

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static List<Entry> all(Drip drip) {
        return drip.read(0, Integer.MAX_VALUE, 0, null);
    }

    /** Returns the entries of each tag, as the index of tags gives them. */
    static Map<String, List<Entry>> byTag(Drip drip) {
        Map<String, List<Entry>> found = new HashMap<>();
        for (Optional<String> tag = drip.tagNext(""); tag.isPresent(); tag = drip.tagNext(tag.get())) {
            found.put(tag.get(), drip.head(Integer.MAX_VALUE, tag.get()));
        }
        return found;
    }

    static Map<String, List<Entry>> byTag(List<Entry> entries) {
        Map<String, List<Entry>> found = new HashMap<>();
        entries.forEach(entry -> entry.tags()
                .forEach(tag ->
                        found.computeIfAbsent(tag, unused -> new ArrayList<>()).add(entry)));
        return found;
    }

    static List<Entry> allAfterOpening(SimulatedDisk disk) {
        try (Drip drip = disk.drip(true)) {
            return all(drip);
        }
    }

    /** Writes entries one at a time, and returns them. */
    static List<Entry> write(Drip drip, int count) {
        List<Entry> written = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] value = bytes("value " + i);
            String tag = "tag" + i % 3;
            written.add(new Entry(drip.write(value, tag), value, List.of(tag)));
        }
        return written;
    }

    static int recordBytes(List<Entry> entries) {
        return entries.stream()
                .mapToInt(entry ->
                        LogRecord.of(entry.key(), entry.value(), entry.tags()).length())
                .sum();
    }

    static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    /** Starts a task, and returns its thread once that is waiting for something. */
    static Thread startAndAwaitBlocking(FutureTask<?> task) {
        Thread thread = new Thread(task);
        thread.start();
        while (thread.getState() != Thread.State.WAITING && thread.getState() != Thread.State.TIMED_WAITING) {
            assertThat(task).isNotDone();
            LockSupport.parkNanos(1_000_000);
        }
        return thread;
    }

    static <T> T result(Future<T> future) throws Exception {
        return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    static <T> List<T> inThreads(int count, Callable<T> work) throws Exception {
        List<FutureTask<T>> tasks =
                Stream.generate(() -> start(work)).limit(count).toList();
        List<T> results = new ArrayList<>();
        for (FutureTask<T> task : tasks) {
            results.add(result(task));
        }
        return results;
    }

    static Process startJava(Class<?> main, String... arguments) throws IOException {
        return startJava(List.of("-XX:TieredStopAtLevel=1"), main, arguments);
    }

    static Process startJava(List<String> flags, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
