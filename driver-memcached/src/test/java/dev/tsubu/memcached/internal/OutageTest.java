package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.brief;
import static dev.tsubu.memcached.internal.Client.bytes;
import static dev.tsubu.memcached.internal.Client.delete;
import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.put;
import static dev.tsubu.memcached.internal.Threads.startWaiting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.memcached.internal.Threads.Waiter;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real memcached that is stopped, frozen or restarted, or whose replies are broken on their way. */
class OutageTest {
    @AutoClose
    private final TestServer server = TestServer.memcached();

    @AutoClose
    private final Client client = Client.open(server.uri());

    private final Driver driver = client.driver();

    @Test
    void everyCallToAStoppedServerIsUnavailableAndTheFirstAfterItsReturnWorks() {
        client.store("a", "1");
        server.kill();

        assertEveryCallIsUnavailable();

        server.start();
        assertThat(client.write(put("b", "2"))).isTrue();
        assertThat(client.value("a")).as("a write that had failed").isNull();
    }

    @Test
    void serverThatIsDownAtOpeningIsUsedOnceItIsUp() {
        server.kill();
        assertEveryCallIsUnavailable();

        server.start();
        assertThat(client.write(put("a", "1"))).isTrue();
    }

    @Test
    void firstWriteAfterARestartWhileIdleWorks() {
        for (int restart = 0; restart < 3; restart++) {
            assertThat(client.write(put("a", "1").ifAbsent())).isTrue();
            server.kill();
            server.start();
        }
    }

    @Test
    void casIdThatARestartGaveToAnotherValueDoesNotLetAStaleWriteThrough() {
        Item stale = client.store("a", "before");
        server.kill();
        server.start();
        client.store("a", "after");

        assertThat(client.write(put("a", "stale").ifUnchanged(stale))).isFalse();
        assertThat(client.write(delete("a").ifUnchanged(stale))).isFalse();
        assertThat(client.value("a")).isEqualTo("after");
    }

    @Test
    void readOnAnotherConnectionStillHoldsWhileTheValueIsTheSame() {
        try (Client other = Client.open(server.uri())) {
            assertThat(client.write(put("a", "2").ifUnchanged(other.store("a", "1"))))
                    .isTrue();
        }
    }

    @Test
    void writeSentToAFrozenServerIsUnknownAndAppliesOnceLater() throws Exception {
        client.store("a", "1");
        server.freeze();

        assertThatThrownBy(() -> driver.write(put("a", "2"), brief())).isInstanceOf(OutcomeUnknownException.class);

        server.thaw();
        Threads.await(() -> client.value("a").equals("2"));
        assertThat(Wire.ask(server.port(), "stats")).contains("STAT cmd_set 2\r\n");
    }

    @Test
    void callsToAFrozenServerEndByTheirDeadlineAndUnavailableWritesNeverApply() throws IOException {
        client.store("a", "1");
        server.freeze();

        assertEveryCallIsUnavailable();

        server.thaw();
        assertThat(client.value("a")).isEqualTo("1");
        assertThat(Wire.ask(server.port(), "stats")).contains("STAT cmd_set 1\r\n");
    }

    @Test
    void writeWhoseDeadlineHasPassedIsNotSent() {
        client.store("a", "1");

        assertThatThrownBy(() -> driver.write(put("a", "2"), Deadline.after(Duration.ZERO)))
                .isInstanceOf(StoreUnavailableException.class);
        assertThat(client.value("a")).isEqualTo("1");
    }

    @Test
    void interruptEndsAWaitingWriteAndKeepsTheFlag() throws Exception {
        client.store("a", "1");
        server.freeze();
        Waiter waiter = startWaiting(() -> {
            assertThatThrownBy(() -> client.write(put("a", "2")))
                    .isInstanceOfAny(OutcomeUnknownException.class, StoreUnavailableException.class)
                    .hasMessageContaining("interrupted");
            assertThat(Thread.interrupted()).isTrue();
        });

        waiter.thread().interrupt();

        assertThat(waiter.failure().get()).isNull();
        server.thaw();
        assertThat(client.write(put("a", "3").ifAbsent())).isFalse();
    }

    @Test
    void closeEndsWaitingCallsAndEveryThread() throws Exception {
        client.store("a", "1");
        assertThat(Threads.ofDriver(server.port())).singleElement().matches(Thread::isDaemon);
        server.freeze();
        Waiter waiter = startWaiting(() -> client.value("a"));

        client.close();

        assertThat(waiter.failure().get())
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("closed");
        Threads.await(() -> Threads.ofDriver(server.port()).isEmpty());
    }

    @Test
    void connectionsThatTimedOutLeaveNoThreads() throws Exception {
        server.freeze();
        for (int i = 0; i < 10; i++) {
            assertThatThrownBy(() -> driver.ping(Deadline.after(Duration.ofMillis(30))))
                    .isInstanceOf(StoreUnavailableException.class);
        }

        Threads.await(() -> Threads.ofDriver(server.port()).isEmpty());
    }

    @Test
    void outagePrintsNothing() {
        PrintStream stderr = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            client.store("a", "1");
            server.kill();
            assertEveryCallIsUnavailable();
            client.close();
        } finally {
            System.setErr(stderr);
        }

        assertThat(printed.toString(UTF_8)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void writeWhoseReplyIsBrokenIsUnknownAndNotSentAgain(Fault fault) throws IOException {
        try (FaultProxy proxy = FaultProxy.to(server);
                Client proxied = Client.open(proxy.uri())) {
            proxied.store("taken", "1");
            proxy.setDelay(Duration.ofSeconds(5));
            proxy.failNextReply(fault);

            assertThatThrownBy(() -> proxied.driver().write(put("new", "2").ifAbsent(), brief()))
                    .isInstanceOf(OutcomeUnknownException.class);

            assertThat(proxied.write(put("taken", "3").ifAbsent()))
                    .as("the next call, to which the late reply would be a yes")
                    .isFalse();
            assertThat(Wire.ask(server.port(), "stats")).contains("STAT cmd_set 3\r\n");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT", "DISCONNECT"})
    void readWhoseReplyIsCutIsRepeatedAndComplete(Fault fault) {
        try (FaultProxy proxy = FaultProxy.to(server);
                Client proxied = Client.open(proxy.uri())) {
            proxied.storeAll(keys(100));
            proxy.failNextReply(fault);

            assertThat(proxied.values(keys(100))).isEqualTo(keys(100));
            assertThat(proxy.faults()).isEqualTo(1);
        }
    }

    private void assertEveryCallIsUnavailable() {
        List<ThrowingCallable> calls = List.of(
                () -> driver.get(bytes("a"), brief()),
                () -> driver.getAll(List.of(bytes("a"), bytes("b")), brief()),
                () -> driver.write(put("a", "unsent"), brief()),
                () -> driver.write(delete("a"), brief()),
                () -> driver.ping(brief()));
        for (ThrowingCallable call : calls) {
            Deadline withSlack = Deadline.after(Duration.ofSeconds(10));
            assertThatThrownBy(call)
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("memcached at 127.0.0.1:" + server.port());
            assertThat(withSlack.hasPassed()).isFalse();
        }
    }
}
