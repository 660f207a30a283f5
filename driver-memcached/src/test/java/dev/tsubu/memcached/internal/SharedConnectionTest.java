package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.brief;
import static dev.tsubu.memcached.internal.Client.bytes;
import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.put;
import static dev.tsubu.memcached.internal.Threads.startWaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.memcached.internal.Threads.Waiter;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What one call's deadline, interrupt or size may do to the others in its pipeline. */
class SharedConnectionTest {
    @AutoClose
    private final TestServer server = TestServer.memcached();

    @AutoClose
    private final Client client = Client.open(server.uri());

    private final Driver driver = client.driver();

    @Test
    void writesReportedUnsentStayUnsentWhenTheirConnectionMovesOn() throws Exception {
        client.store("a", "1");
        server.freeze();
        List<Write> writes = moreThanASocketHolds();
        List<WriteResult> results = new ArrayList<>();
        Waiter batch =
                startWaiting(() -> results.addAll(driver.writeAll(writes, Deadline.after(Duration.ofSeconds(2)))));
        Waiter behindIt = startWaiting(() -> client.value("a"));
        assertThat(batch.failure().get()).isNull();

        server.thaw();

        assertThat(behindIt.failure().get()).isNull();
        assertThat(results.get(0).failure()).isInstanceOf(OutcomeUnknownException.class);
        assertThat(results.get(79).failure()).isInstanceOf(StoreUnavailableException.class);
        for (int i = 0; i < results.size(); i++) {
            if (results.get(i).failure() instanceof StoreUnavailableException) {
                assertThat(client.item("k:" + i)).isNull();
            }
        }
    }

    @Test
    void timeoutOfOneCallLeavesAnotherOnItsConnectionWaiting() throws Exception {
        client.store("a", "1");
        server.freeze();
        Waiter waiter = startWaiting(() -> client.write(put("b", "2")));

        assertThatThrownBy(() -> driver.get(bytes("a"), brief())).isInstanceOf(StoreUnavailableException.class);

        server.thaw();
        assertThat(waiter.failure().get()).isNull();
    }

    @Test
    void interruptOfOneCallLeavesTheNextItsOwnReply() throws Exception {
        client.store("taken", "1");
        server.freeze();
        Waiter victim = startWaiting(() -> client.write(put("free", "2").ifAbsent()));
        Waiter bystander = startWaiting(
                () -> assertThat(client.write(put("taken", "3").ifAbsent())).isFalse());

        victim.thread().interrupt();
        assertThat(victim.failure().get()).hasMessageContaining("interrupted");
        server.thaw();

        assertThat(bystander.failure().get()).isNull();
    }

    @Test
    void cutLeavesSentWritesInDoubtAndQueuedOnesUnavailable() throws Exception {
        client.store("a", "1");
        server.freeze();
        List<WriteResult> results = new ArrayList<>();
        Waiter batch = startWaiting(() -> results.addAll(client.writeAll(moreThanASocketHolds())));
        Waiter queued = startWaiting(() -> client.write(put("b", "2")));
        awaitBlockedSocket();

        server.kill();

        assertThat(batch.failure().get()).isNull();
        assertThat(results.get(0).failure()).isInstanceOf(OutcomeUnknownException.class);
        assertThat(results.get(79).failure()).isInstanceOf(StoreUnavailableException.class);
        assertThat(queued.failure().get()).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void stuckCallHoldsUpOthersOnlyUntilTheFirstOfThemTimesOut() throws Exception {
        try (FaultProxy proxy = FaultProxy.to(server);
                Client proxied = Client.open(proxy.uri())) {
            proxied.store("a", "1");
            proxy.failNextReply(Fault.DROP);
            Waiter stuck = startWaiting(() -> proxied.value("a"));
            Threads.await(() -> proxy.faults() == 1);

            assertThatThrownBy(() -> proxied.driver().get(bytes("a"), brief()))
                    .isInstanceOf(StoreUnavailableException.class);

            assertThat(proxied.value("a")).isEqualTo("1");
            assertThat(stuck.failure()).isNotDone();
        }
    }

    /** A write that waits out its deadline unsent shows that the connection has sent all that it can. */
    private void awaitBlockedSocket() {
        assertThatThrownBy(() -> driver.write(put("c", "3"), Deadline.after(Duration.ofSeconds(1))))
                .isInstanceOf(StoreUnavailableException.class);
    }

    private static List<Write> moreThanASocketHolds() {
        byte[] value = new byte[500_000];
        return keys(80).stream().map(key -> Write.put(bytes(key), value)).toList();
    }
}
