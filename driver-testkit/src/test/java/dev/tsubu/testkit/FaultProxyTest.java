package dev.tsubu.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.testkit.FaultProxy.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
    @AutoClose
    private final TestServer redis = TestServer.redis();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(redis);

    @AutoClose
    private Socket client;

    @BeforeEach
    void connect() throws IOException {
        client = Loopback.connect(proxy.port());
        client.setSoTimeout(30_000);
    }

    @Test
    void disconnectLosesTheReplyOfAnAppliedWrite() throws IOException {
        proxy.failNextReply(Fault.DISCONNECT);

        assertThat(send("INCR n").readAllBytes()).isEmpty();
        assertThat(RedisAdmin.send(redis, "INCR n")).startsWith(":2\n");
    }

    @Test
    void cutDeliversHalfOfTheReply() throws IOException {
        proxy.failNextReply(Fault.CUT);

        assertThat(send("PING").readAllBytes()).asString(UTF_8).isEqualTo("+PO");
    }

    @Test
    void dropLeavesTheConnectionOpenAndSilent() throws IOException {
        proxy.failNextReply(Fault.DROP);
        send("PING");
        Await.until("the reply is dropped", () -> proxy.faults() == 1);
        client.setSoTimeout(200);

        assertThatThrownBy(() -> send("PING").read()).isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void delayDeliversTheReplyLate() throws IOException {
        proxy.setDelay(Duration.ofMillis(200));
        proxy.failNextReply(Fault.DELAY);
        long start = System.nanoTime();

        assertThat(send("PING").readNBytes(5)).asString(UTF_8).isEqualTo("+PONG");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
    }

    @Test
    void healEndsRandomFaults() throws IOException {
        proxy.failAtRandom(1, 1);
        proxy.heal();

        assertThat(send("PING").readNBytes(5)).asString(UTF_8).isEqualTo("+PONG");
        assertThat(proxy.faults()).isZero();
    }

    private InputStream send(String command) throws IOException {
        client.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
        return client.getInputStream();
    }
}
