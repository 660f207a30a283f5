package dev.tsubu.it.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.store.Drivers;
import dev.tsubu.it.Folder;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.testkit.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    private static final List<Capability> COLUMNS = List.of(
            Capability.INSERT,
            Capability.COMPARE_AND_SET,
            Capability.EXPIRY,
            Capability.SCAN,
            Capability.ORDERED_SETS,
            Capability.HISTORY);

    @Test
    void programCompilesAndRunsAsWritten(@TempDir Path folder) throws Exception {
        String program = Files.readString(Pages.README).split("```(java)?", 3)[1];
        Path source = Files.writeString(folder.resolve("QuickStart.java"), program);
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;

        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-d",
                        folder.toString(),
                        "-cp",
                        classPath,
                        "-processorpath",
                        classPath,
                        source.toString());
        assertThat(status).isZero();
        Process java = new ProcessBuilder(Folder.JAVA, "-cp", classPath, "QuickStart")
                .redirectErrorStream(true)
                .start();

        assertThat(java.inputReader(UTF_8).lines()).containsExactly("Player[id=1, email=ada@example.com, score=10]");
        assertThat(java.waitFor()).isZero();
    }

    @Test
    void tableOfStoresSaysWhatTheDriversDeclare(@TempDir Path folder) throws IOException {
        List<List<String>> rows = Files.readAllLines(Pages.README).stream()
                .filter(line -> line.matches("\\| `[\\w+-]+:.*"))
                .map(line -> List.of(
                        line.replace("`", "").replaceAll("^\\| | \\|$", "").split(" \\| ", -1)))
                .toList();
        Set<String> schemes = new HashSet<>();
        try (TestServer redis = TestServer.redis()) {
            for (List<String> row : rows) {
                StoreUri uri = StoreUri.parse(
                        row.get(0).replace("host", "127.0.0.1:" + redis.port()).replace(":dir", ":" + folder));
                schemes.add(uri.scheme());
                try (Driver driver = Drivers.open(uri, Clock.systemUTC())) {
                    assertThat(row.subList(2, 2 + COLUMNS.size()))
                            .as(row.get(0))
                            .isEqualTo(COLUMNS.stream()
                                    .map(column -> driver.capabilities().contains(column) ? "yes" : "no")
                                    .toList());
                    assertThat(row.subList(2 + COLUMNS.size(), row.size()))
                            .as(row.get(0))
                            .containsExactly(transactionsOf(driver), countersOf(driver));
                }
            }
        }

        // A scheme with TLS, or Drip on a cluster or Sentinel, is the same driver as one of the table.
        assertThat(schemes)
                .containsAll(ServiceLoader.load(DriverProvider.class).stream()
                        .flatMap(provider -> provider.get().schemes().stream())
                        .filter(scheme -> !scheme.matches(".*(rediss|https|\\+redis-(cluster|sentinel)).*"))
                        .toList());
    }

    private static String transactionsOf(Driver driver) {
        if (!(driver instanceof AtomicSupport atomic)) {
            return "no";
        }
        return atomic.isAtomic(new byte[0])
                ? "yes"
                : atomic.isAtomic("{a}".getBytes(UTF_8)) ? "under a hash tag" : "no";
    }

    private static String countersOf(Driver driver) {
        String answer = "no";
        try (Mapper mapper = Mapper.builder(driver).build()) {
            mapper.counters("any");
            answer = "without a window";
            mapper.counters("any", Duration.ofMinutes(1));
            return "yes";
        } catch (UnsupportedByStoreException refused) {
            return answer;
        }
    }
}
