package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.support.Program;
import dev.tsubu.drip.support.Served;
import dev.tsubu.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuietExitTest {
    @Test
    void aProgramPrintsNothingAndEndsOnceItHasClosedEverything(@TempDir Path directory) throws Exception {
        try (TestServer redis = TestServer.redis()) {
            String output = Program.output(new ProcessBuilder(
                    Program.jdk("java"),
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    directory.toString(),
                    "drip+" + redis.uri() + "?timeout=60s"));

            assertThat(output).isEmpty();
        }
    }

    public static final class Main {
        private Main() {}

        public static void main(String[] args) {
            try (Served served = new Served(Path.of(args[0]));
                    Drip http = Served.client(served.port());
                    Drip redis = Drip.open(args[1])) {
                for (Drip drip : List.of(http, redis)) {
                    drip.poll(drip.write(bytes("v")), 1, Duration.ofMillis(50));
                }
            }
        }
    }
}
