package dev.tsubu.drip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.internal.spi.Backend;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServedBundlesTest {
    @Test
    void aReplyShowsOneMomentThoughABundleComesAfterEveryLook(@TempDir Path directory) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Drip local = Drip.open("drip:" + directory + "?sync=os");
                DripServer server = DripServer.start(writingAfterEachCall(local), anyPort, "token");
                Drip client = Drip.open("drip+http://:token@127.0.0.1:" + server.port() + "?timeout=60s")) {
            client.lastKey();

            assertThat(client.newestOf(List.of("a", "b")).values())
                    .extracting(entry -> (int) entry.value()[0])
                    .containsExactly(1, 1);
            assertThat(client.scanTags(TagRange.prefix(""), 9))
                    .extracting(TagHead::tag)
                    .containsExactly("a", "b", "z1", "z2");
        }
    }

    private static Drip writingAfterEachCall(Drip local) {
        AtomicInteger calls = new AtomicInteger();
        return TestDrips.over((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(local.backend(), arguments);
                    int call = calls.incrementAndGet();
                    List<NewEntry> entries = Stream.of("a", "b", "z" + call)
                            .map(tag -> NewEntry.of(new byte[] {(byte) call}, tag))
                            .toList();
                    local.writeBundle(Bundle.of(List.of(), entries));
                    return result;
                }));
    }
}
