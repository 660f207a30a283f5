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
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
    void programCompilesWithoutAWarningAndPrintsWhatItSays(@TempDir Path folder) throws Exception {
        Sample sample = Sample.of(Files.readString(Pages.README));
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
        // The class path is the test's, so its missing entries are no fault of the program.
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-path", "-Werror", "-d", folder.toString(), "-cp", classPath, "-processorpath", classPath));
        for (Map.Entry<String, String> file : sample.files().entrySet()) {
            arguments.add(Files.writeString(folder.resolve(file.getKey()), file.getValue())
                    .toString());
        }
        ByteArrayOutputStream diagnostics = new ByteArrayOutputStream();

        int status =
                ToolProvider.getSystemJavaCompiler().run(null, null, diagnostics, arguments.toArray(String[]::new));
        assertThat(diagnostics.toString(UTF_8)).isEmpty();
        assertThat(status).isZero();
        Process java = new ProcessBuilder(Folder.JAVA, "-cp", classPath, "QuickStart")
                .redirectErrorStream(true)
                .start();

        assertThat(java.inputReader(UTF_8).lines()).isNotEmpty().isEqualTo(sample.output());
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
