package dev.tsubu.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the benchmarks in a fresh JVM. */
public final class Jvm {
    private Jvm() {}

    /** Runs {@code main} on this JDK, and returns what it printed. Throws if it fails. */
    public static String output(List<String> flags, Class<?> main, String... args)
            throws IOException, InterruptedException {
        return output(Path.of(System.getProperty("java.home")), flags, main, args);
    }

    /** Runs {@code main} on the JDK at {@code home}, and returns what it printed. Throws if it fails. */
    public static String output(Path home, List<String> flags, Class<?> main, String... args)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(home.resolve("bin/java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        // After the class path, so that they can replace it.
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(args));
        Process child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Bench.check(child.waitFor() == 0, main.getSimpleName() + " failed with " + List.of(args));
            return output.strip();
        } finally {
            child.destroy();
        }
    }
}
