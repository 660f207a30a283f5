package dev.tsubu.driver.drip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Drip;
import dev.tsubu.spi.HistorySupport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest extends DriverFixture {
    @Test
    void closingADriverMadeByHandEndsItsWaitsAndLeavesTheDripOpen() throws InterruptedException {
        var waiter = new FutureTask<>(() -> ((HistorySupport) early).changes(bytes("t:"), 0, 0, 1, HOUR, deadline()));
        Thread thread = new Thread(waiter);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }

        early.close();

        assertThatThrownBy(waiter::get).hasCauseInstanceOf(StoreUnavailableException.class);
        assertThat(late.write(put("t:a", "1"), deadline())).isTrue();
    }

    @Test
    void directoryIsOpenToOneMapperAtATime(@TempDir Path directory) {
        String uri = "drip:" + directory + "?namespace=app/&sync=os&timeout=30s";
        Mapper first = Mapper.open(uri);
        assertThatThrownBy(() -> Mapper.open(uri)).isInstanceOf(StoreUnavailableException.class);

        first.close();

        Mapper.open(uri).close();
    }

    @Test
    void badOptionIsNamed(@TempDir Path directory) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mapper.open("drip:" + directory + "?sync=never"))
                .withMessageContaining("sync");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mapper.open("drip:" + directory + "?stream=a"))
                .withMessageContaining("stream");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https", "redis", "rediss", "redis-cluster", "rediss-cluster"})
    void everyRemoteDripOpensWithoutConnecting(String kind) throws IOException {
        try (ServerSocketChannel listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            listener.configureBlocking(false);

            Mapper.open("drip+" + kind + "://:secret@127.0.0.1:"
                            + listener.socket().getLocalPort())
                    .close();

            assertThat(listener.accept()).isNull();
        }
    }

    @Test
    void redisWithoutItsModuleNamesTheArtifact() throws Exception {
        URL[] withoutRedis = Stream.of(Mapper.class, Drip.class, DripTables.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(withoutRedis, ClassLoader.getPlatformClassLoader())) {
            thread.setContextClassLoader(loader);
            var open = loader.loadClass(Mapper.class.getName()).getMethod("open", String.class);

            assertThatThrownBy(() -> open.invoke(null, "drip+redis://?stream=a"))
                    .cause()
                    .hasMessageContaining("dev.tsubu:tsubu-drip-redis");
        } finally {
            thread.setContextClassLoader(usual);
        }
    }
}
