package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.drip.support.Served;
import dev.tsubu.testkit.FaultProxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpFailuresTest extends NetworkFailures {
    @AutoClose
    Served served;

    @BeforeEach
    void start(@TempDir Path directory) {
        served = new Served(directory);
        proxy = FaultProxy.to("http", served.port());
        drip = Served.client(proxy.port());
        direct = Served.client(served.port());
    }

    @Override
    void stopServer() {
        served.stop();
    }

    @Override
    void startServer() {
        served.start();
    }

    @Test
    void aWrongTokenIsNamedAndNotRepeated() {
        try (Drip stranger = Drip.open("drip+http://:guess@127.0.0.1:" + served.port() + "?timeout=60s")) {
            assertThatThrownBy(() -> stranger.write(bytes("v")))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("token is missing or wrong")
                    .hasMessageNotContaining("guess");
        }
        assertThat(direct.lastKey()).isZero();
    }

    @Test
    void aServerWhoseDripIsClosedIsUnavailable() {
        Background<List<Entry>> reader = Background.blocked(() -> direct.read(0, 1));

        served.local().close();

        assertThat(reader.failure()).isExactlyInstanceOf(DripUnavailableException.class);
    }

    @Test
    void aStalledBodyEndsWithTheTimeout() throws Exception {
        Throwable failure = null;
        // On a busy machine the time can run out before the request has left. Then it gets more.
        for (long millis = 250; failure == null; millis *= 2) {
            Duration timeout = Duration.ofMillis(millis);
            failure = failureOn(
                    "200 OK\r\nDrip-Result: ok\r\nContent-Length: 99",
                    client -> client.withTimeout(timeout).fetch(1));
        }

        assertThat(failure).isInstanceOf(DripUnavailableException.class).hasMessageContaining("no reply within");
    }

    @Test
    void anotherServersEmptyReplyIsNotAnAbsentEntry() throws Exception {
        assertThat(failureOn("200 OK\r\nContent-Length: 0", client -> client.fetch(1)))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("not a Drip server");
    }

    @Test
    void aProxysGatewayErrorLeavesAWriteUnknown() throws Exception {
        assertThat(failureOn("504 Gateway Timeout\r\nContent-Length: 0", client -> client.write(bytes("v"))))
                .isInstanceOf(DripOutcomeUnknownException.class)
                .hasMessageContaining("504");
    }

    /** Returns how a call fails when the reply is this status line with headers, and no body; null if it never asked. */
    private static Throwable failureOn(String head, Consumer<Drip> call) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Drip client = Served.client(listener.getLocalPort())) {
            AtomicBoolean replied = new AtomicBoolean();
            Background<Socket> answered = Background.start(() -> {
                Socket socket = listener.accept();
                assertThat(socket.getInputStream().read()).isEqualTo('P');
                replied.set(true);
                socket.getOutputStream().write(bytes("HTTP/1.1 " + head + "\r\n\r\n"));
                return socket;
            });
            Throwable failure = catchThrowable(() -> call.accept(client));
            if (!replied.get()) {
                return null;
            }
            answered.result().close();
            return failure;
        }
    }
}
