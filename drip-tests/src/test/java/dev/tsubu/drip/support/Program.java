package dev.tsubu.drip.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** Runs other programs. */
public final class Program {
    private Program() {}

    /** Returns the path of a tool of this JDK. */
    public static String jdk(String tool) {
        return Path.of(System.getProperty("java.home"), "bin", tool).toString();
    }

    /** Returns all that a program printed, once it has ended with status 0. */
    public static String output(ProcessBuilder program) throws Exception {
        Process process = program.redirectErrorStream(true).start();
        try {
            String output = Background.start(
                            () -> new String(process.getInputStream().readAllBytes(), UTF_8))
                    .result();
            assertThat(process.waitFor())
                    .as("status, after printing: %s", output)
                    .isZero();
            return output;
        } finally {
            process.destroyForcibly();
        }
    }
}
