package dev.tsubu.drip.internal.http;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.internal.log.FileLogProvider;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.DripUri;
import dev.tsubu.drip.support.Background;
import dev.tsubu.drip.support.Served;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits that are too large to reach as they are shipped. */
class ServerLimitsTest {
    @AutoClose
    Backend backend;

    @BeforeEach
    void open(@TempDir Path directory) {
        backend = new FileLogProvider().open(DripUri.parse("drip:" + directory));
    }

    @Test
    void aPollBeyondTheLimitIsRefusedAndItsPlaceComesBack() throws Exception {
        HttpService service = new HttpService(backend, PATIENCE, Served.loopback(0), Served.TOKEN, 2, PATIENCE);
        try (Drip client = Served.client(service.port())) {
            List<Background<Throwable>> readers = Background.start(3, i -> catchThrowable(() -> client.read(0, 1)));
            Background.until(() -> readers.stream().anyMatch(Background::isDone));
            long key = client.write(bytes("v"));

            List<Throwable> failures = new ArrayList<>();
            for (Background<Throwable> reader : readers) {
                failures.add(reader.result());
            }
            assertThat(failures)
                    .filteredOn(failure -> failure != null)
                    .singleElement()
                    .asString()
                    .contains("2 waiting reads");
            assertThat(client.poll(key, 1, Duration.ofMillis(10))).isEmpty();
        } finally {
            service.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-", "Content-Length: 99\r\n\r\nvalue=half"})
    void aClientThatStopsMidRequestIsHungUpOnAndNothingStored(String rest) throws IOException {
        HttpService service =
                new HttpService(backend, PATIENCE, Served.loopback(0), "token", 2, Duration.ofMillis(200));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.getOutputStream().write(bytes("POST /v1/write HTTP/1.1\r\nAuthorization: Bearer token\r\n" + rest));

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
            assertThat(backend.bounds(PATIENCE).lastKey()).isZero();
        } finally {
            service.close();
        }
    }
}
