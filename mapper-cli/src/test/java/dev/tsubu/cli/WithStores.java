package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Real servers and a schema lock. Each test takes namespaces of its own, so all can run at once. */
@Execution(ExecutionMode.CONCURRENT)
abstract class WithStores {
    static final TestServer REDIS = TestServer.redis();
    static final TestServer MEMCACHED = TestServer.memcached();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> List.of(REDIS, MEMCACHED).forEach(TestServer::close)));
    }

    @TempDir
    Path directory;

    String schema;

    @BeforeEach
    void writeLock() {
        schema = "--schema=" + Models.lock(directory);
    }

    Path file(String text) throws IOException {
        return Files.writeString(directory.resolve(UUID.randomUUID() + ".txt"), text);
    }

    /** Asserts that an application finds exactly these users by scan and by both indexes, and is refused a duplicate. */
    static void assertIndexed(Place place, List<Models.User> expected) {
        place.application(mapper -> {
            Models_UserTable users = Models_UserTable.open(mapper);
            assertThat(users.scan().distinct()).containsExactlyInAnyOrderElementsOf(expected);
            expected.forEach(user -> assertThat(users.findByEmail(user.email())).contains(user));
            expected.stream()
                    .collect(Collectors.groupingBy(Models.User::org))
                    .forEach((org, members) -> assertThat(
                                    users.findByOrg(org).stream().toList())
                            .isEqualTo(members.stream()
                                    .sorted(Comparator.comparingInt(Models.User::age))
                                    .toList()));
            assertThatThrownBy(() ->
                            users.insert(new Models.User(-1, expected.get(0).email(), "x", 1)))
                    .isInstanceOf(UniqueViolationException.class);
        });
    }

    static void assertNotReady(Place place) {
        place.application(mapper -> {
            Models_UserTable users = Models_UserTable.open(mapper);
            assertThatThrownBy(() -> users.findByEmail("0@example.com")).isInstanceOf(IndexNotReadyException.class);
            assertThatThrownBy(() -> users.findByOrg("org0").stream().toList())
                    .isInstanceOf(IndexNotReadyException.class);
        });
    }

    static String dumpOf(TestServer server) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write("lru_crawler metadump hash\r\n".getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> line.startsWith("key="))
                    .collect(joining("\n", "", "\nEND\r\n"));
        }
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        Deadline deadline = Deadline.after(Duration.ofMinutes(2));
        while (!condition.getAsBoolean()) {
            assertThat(deadline.hasPassed()).as("waited in vain").isFalse();
            Thread.sleep(10);
        }
    }
}
