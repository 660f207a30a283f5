package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.put;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.testkit.TestServer;
import java.io.File;
import java.nio.file.Path;
import net.spy.memcached.ClientMode;
import net.spy.memcached.MemcachedConnection;
import org.junit.jupiter.api.Test;

/** Amazon's ElastiCache client has spymemcached's class names, so it replaces that library if it comes first. */
class AmazonForkTest {
    @Test
    void driverWorksAndPrintsNothingWithTheForkFirstOnTheClassPath() throws Exception {
        String classPath = jarOf(ClientMode.class) + File.pathSeparator + System.getProperty("java.class.path");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-cp", classPath, AmazonForkTest.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void otherTestsRunOnTheOriginal() throws Exception {
        assertThat(jarOf(MemcachedConnection.class)).contains("spymemcached");
    }

    public static void main(String[] args) throws Exception {
        assertThat(jarOf(MemcachedConnection.class)).contains("elasticache");
        try (TestServer first = TestServer.memcached();
                TestServer second = TestServer.memcached();
                Client client = Client.open(Client.uriOf(first, second))) {
            client.storeAll(keys(1000));
            assertThat(client.values(keys(1000))).isEqualTo(keys(1000));
            assertThat(client.write(put("a", "2").ifUnchanged(client.store("a", "x".repeat(500_000)))))
                    .isTrue();

            first.kill();
            assertThatThrownBy(() -> client.values(keys(1000))).isInstanceOf(StoreUnavailableException.class);
            first.start();
            client.storeAll(keys(1000));
        }
    }

    private static String jarOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
