package dev.tsubu.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** Runs a class of the benchmarks in a fresh JVM, and reaches what only a newer JVM has. */
public final class Jvm {
    /** The JDK that runs this JVM. */
    public static final Path HOME = Path.of(System.getProperty("java.home"));

    private Jvm() {}

    /** Returns a maker of virtual threads, which code that is compiled for JDK 17 cannot name. */
    public static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    /** Starts {@code main} on the JDK at {@code home}. */
    public static Process start(Path home, List<String> flags, Class<?> main, String... args) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(home.resolve("bin/java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        // After the class path, so that they can replace it.
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(args));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Runs {@code main} on this JDK, and returns what it printed. Throws if it fails. */
    public static String output(List<String> flags, Class<?> main, String... args)
            throws IOException, InterruptedException {
        return output(HOME, flags, main, args);
    }

    /** Runs {@code main} on the JDK at {@code home}, and returns what it printed. Throws if it fails. */
    static String output(Path home, List<String> flags, Class<?> main, String... args)
            throws IOException, InterruptedException {
        Process child = start(home, flags, main, args);
        try {
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Bench.check(child.waitFor() == 0, main.getSimpleName() + " failed with " + List.of(args));
            return output.strip();
        } finally {
            child.destroy();
        }
    }
}
