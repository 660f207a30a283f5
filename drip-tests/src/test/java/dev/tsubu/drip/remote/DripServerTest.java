package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.support.Background;
import dev.tsubu.drip.support.Served;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DripServerTest {
    @AutoClose
    Served served;

    @BeforeEach
    void start(@TempDir Path directory) {
        served = new Served(directory);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "two words", "token\n", "é"})
    void refusesATokenThatAHeaderCannotCarry(String token) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DripServer.start(served.local(), Served.loopback(0), token));
    }

    @Test
    void aClientSharesTheServedDrip(@TempDir Path directory) {
        InetSocketAddress loopback = Served.loopback(0);
        try (Drip owned = Drip.open("drip:" + directory);
                DripServer server = DripServer.start(owned, loopback, "s3cret");
                Drip shared = Drip.open("drip+http://:s3cret@127.0.0.1:" + server.port() + "?timeout=30s")) {
            shared.write("resize 42".getBytes(UTF_8), "jobs");
            List<Entry> jobs = shared.readTag(0, "jobs", 10); // blocks until there is one
            assertThat(jobs).hasSize(1).isEqualTo(owned.head(10));
        }
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> DripServer.start(served.local(), Served.loopback(served.port()), "token"))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining(":" + served.port());
    }

    @Test
    void closingLeavesTheDripOpen() {
        served.stop();
        served.stop();

        assertThat(served.local().write(bytes("v"))).isPositive();
    }

    @Test
    void aLocalWriteWakesARemoteReader() throws Exception {
        try (Drip client = Served.client(served.port())) {
            Background<List<Entry>> reader = Background.blocked(() -> client.readTag(0, "t", 9));

            served.local().write(bytes("v"), "t");

            assertThat(texts(reader.result())).containsExactly("v");
        }
    }

    @Test
    void servesADripThatIsItselfRemote() throws Exception {
        try (Drip remote = Served.client(served.port());
                DripServer relay = DripServer.start(remote, Served.loopback(0), Served.TOKEN);
                Drip client = Served.client(relay.port())) {
            assertThat(client.poll(0, 9, Duration.ofMillis(50))).isEmpty();
            Background<List<Entry>> reader = Background.blocked(() -> client.read(0, 9));

            served.local()
                    .writeAll(IntStream.range(0, 120)
                            .mapToObj(i -> NewEntry.of(bytes("v"), "t" + i))
                            .toList());

            assertThat(reader.result()).isNotEmpty();
            assertThat(client.head(999)).hasSize(120).isEqualTo(served.local().head(999));
            assertThat(client.scanTags(TagRange.prefix(""), 999))
                    .isEqualTo(served.local().scanTags(TagRange.prefix(""), 999));
        }
    }
}
