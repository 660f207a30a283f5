package dev.tsubu.driver.drip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.FaultProxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpContractTest extends DriverContract {
    private static Drip served;
    private static DripServer server;

    @BeforeAll
    static void serve(@TempDir Path directory) {
        served = Drip.open("drip:" + directory + "?sync=os");
        server = DripServer.start(served, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "test-token");
    }

    @AfterAll
    static void stop() {
        server.close();
        served.close();
    }

    @Override
    protected String uri() {
        return uri(server.port());
    }

    @Test
    void writeWhoseReplyIsLostHasAnUnknownOutcomeAndIsStoredOnce() {
        try (FaultProxy proxy = FaultProxy.to("drip+http", server.port());
                Drip drip = Drip.open(uri(proxy.port()))) {
            Write put = Write.put("lost:reply".getBytes(UTF_8), new byte[] {1});
            proxy.failNextReply(FaultProxy.Fault.DISCONNECT);

            assertThatThrownBy(() -> DripTables.driver(drip).write(put, Deadline.after(Duration.ofSeconds(30))))
                    .isInstanceOf(OutcomeUnknownException.class);
            assertThat(served.head(9, "tsubu.row lost:reply")).hasSize(1);
        }
    }

    @Test
    void aServerThatLacksBundlesIsNotHereForCommitsOfAnySize() {
        for (int size : new int[] {1, 4 << 20}) {
            // Under this path it knows no call, and refuses each as release 0.1.0 refuses that for bundles.
            try (Drip drip = Drip.open(uri(server.port()) + "/old")) {
                Write put = Write.put("old:1".getBytes(UTF_8), new byte[size]);
                Commit commit = new Commit(List.of(), List.of(put), List.of(), List.of());

                assertThat(((AtomicSupport) DripTables.driver(drip))
                                .commitAll(List.of(commit, commit), Deadline.after(Duration.ofMinutes(1))))
                        .containsExactly(Committed.NOT_HERE, Committed.NOT_HERE);
            }
        }
    }

    @Test
    void silentServerFailsAReadByItsDeadlineAndNotByTheTimeoutOfTheDrip() {
        try (FaultProxy proxy = FaultProxy.to("drip+http", server.port());
                Drip drip = Drip.open(uri(proxy.port()) + "?timeout=9m")) {
            Driver driver = DripTables.driver(drip);
            Deadline generous = Deadline.after(Duration.ofMinutes(1));
            proxy.failNextReply(FaultProxy.Fault.DROP);

            assertThatThrownBy(() -> driver.get("a:1".getBytes(UTF_8), Deadline.after(Duration.ofMillis(300))))
                    .isInstanceOf(StoreUnavailableException.class);
            assertThat(generous.hasPassed()).isFalse();
        }
    }

    private static String uri(int port) {
        return "drip+http://:test-token@127.0.0.1:" + port;
    }
}
