package dev.tsubu.drip.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.redis.client.internal.Network;
import dev.tsubu.testkit.DeafServer;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A stream under a resolver and a clock of the test's own. The Redis driver has the same client. */
class NetworkTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @AutoClose
    private final TestServer redis = TestServer.redis();

    @AutoClose
    private final FaultProxy balancer = FaultProxy.to(redis);

    private final AtomicLong clock = new AtomicLong();

    @Test
    void writeAfterAMinuteOfSilenceTakesAFreshConnection() {
        try (Backend stream = open((host, port) -> List.of(loopback(balancer.port())))) {
            stream.raise(new Bounds(1, 0), PATIENCE);
            balancer.forgetConnections();
            clock.addAndGet(Duration.ofMinutes(1).toNanos());

            stream.raise(new Bounds(2, 0), PATIENCE);

            assertThat(stream.bounds(PATIENCE).lastKey()).isEqualTo(2);
        }
    }

    @Test
    void firstAddressThatRefusesIsPassedOver() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(loopback(0));

            assertWorksBehind(notListening.getLocalPort());
        }
    }

    @Test
    void firstAddressThatDropsPacketsIsPassedOver() throws IOException {
        try (DeafServer deaf = new DeafServer()) {
            assertWorksBehind(deaf.port());
        }
    }

    @Test
    void lookupThatHangsEndsWithTheTimeout() {
        CompletableFuture<List<InetSocketAddress>> answer = new CompletableFuture<>();
        try (Backend stream = open((host, port) -> answer.join())) {
            assertThatThrownBy(() -> stream.raise(new Bounds(1, 0), Duration.ofMillis(100)))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("100 ms");

            answer.complete(List.of(loopback(redis.port())));
            assertThat(stream.bounds(PATIENCE).lastKey()).isZero();
        }
    }

    private void assertWorksBehind(int deadPort) {
        try (Backend stream = open((host, port) -> List.of(loopback(deadPort), loopback(redis.port())))) {
            stream.raise(new Bounds(1, 0), PATIENCE);

            assertThat(stream.bounds(PATIENCE).lastKey()).isEqualTo(1);
        }
    }

    private Backend open(Network.Resolver resolver) {
        DripUri uri = DripUri.parse("drip+redis://localhost:" + redis.port());
        return RedisBackendProvider.open(uri, null, null, new Network(resolver, clock::get));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
