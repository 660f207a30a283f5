package dev.tsubu.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Keeps a suite's client and its servers on different cores.
 *
 * <p>A round trip on loopback is three times as quick when both ends share a core, as neither has to wake a sleeping
 * one, and the scheduler changes its mind from second to second. So {@code scripts/bench} starts the JVM on half of the
 * cores, and names both halves in properties. Without them, nothing is moved.
 */
public final class Cores {
    private static final String CLIENT = System.getProperty("tsubu.bench.clientCores", "");
    private static final String SERVERS = System.getProperty("tsubu.bench.serverCores", "");

    private Cores() {}

    /** Moves every process that this JVM has started to the servers' cores, and returns its argument. */
    public static <T> T apart(T justStarted) {
        if (arePinned()) {
            ProcessHandle.current().children().forEach(child -> taskset("-apc", SERVERS, "" + child.pid()));
        }
        return justStarted;
    }

    static boolean arePinned() {
        return !SERVERS.isEmpty();
    }

    static int count() {
        return arePinned()
                ? (CLIENT + "," + SERVERS).split(",", -1).length
                : Runtime.getRuntime().availableProcessors();
    }

    /** Lets the JIT compiler use every core. Among 200 callers on one, it would not finish during the warm-up. */
    static void freeCompiler() throws IOException {
        if (!arePinned()) {
            return;
        }
        try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
            for (Path thread : threads.toList()) {
                if (Files.readString(thread.resolve("comm")).contains("Compiler")) {
                    taskset("-pc", CLIENT + "," + SERVERS, thread.getFileName().toString());
                }
            }
        }
    }

    private static void taskset(String options, String cores, String id) {
        try {
            Process taskset = new ProcessBuilder("taskset", options, cores, id)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            Bench.check(taskset.onExit().join().exitValue() == 0, "taskset could not move " + id + " to " + cores);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
