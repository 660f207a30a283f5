package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.patient;
import static dev.tsubu.memcached.internal.Client.put;
import static dev.tsubu.memcached.internal.Threads.startWaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.memcached.internal.Threads.Waiter;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One of three real servers is down, behind the driver's own placement or behind twemproxy. */
class DeadNodeTest {
    private static final List<String> KEYS = keys(300);

    @AutoClose
    private final TestServer first = TestServer.memcached();

    @AutoClose
    private final TestServer second = TestServer.memcached();

    @AutoClose
    private final TestServer doomed = TestServer.memcached();

    @ParameterizedTest
    @ValueSource(strings = {"ketama", "perl", "perl-ketama"})
    void keysOfADeadNodeFailAndNeverMove(String hash) {
        try (Client client = Client.open(Client.uriOf(first, second, doomed) + "?hash=" + hash)) {
            assertKeysFailAndNeverMove(client);
        }
    }

    @Test
    void keysOfADeadBackendOfTwemproxyFailAndNeverMove() {
        try (TestServer proxy = TestServer.twemproxy(first, second, doomed);
                Client client = Client.open(proxy.uri())) {
            assertKeysFailAndNeverMove(client);
        }
    }

    @Test
    void twemproxyIsUsableWhicheverBackendIsDeadWhenTheDriverConnects() {
        try (TestServer proxy = TestServer.twemproxy(doomed);
                Client client = Client.open(proxy.uri())) {
            doomed.kill();
            assertThatThrownBy(() -> client.write(put("a", "1")))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("Connection refused");

            doomed.start();
            assertThat(client.write(put("a", "1"))).isTrue();
        }
    }

    @Test
    void backendThatDiesBehindTwemproxyMidCallLeavesNoReadPartialAndNoWriteConfirmed() throws Exception {
        try (TestServer proxy = TestServer.twemproxy(first, second, doomed);
                Client client = Client.open(proxy.uri())) {
            client.storeAll(KEYS);
            String lost = keysOn(doomed).get(0);
            String kept = keysOn(first).get(0);
            doomed.freeze();
            Waiter read = startWaiting(() -> client.values(KEYS));
            Waiter write = startWaiting(() -> client.write(put(lost, "new")));
            Waiter bystander = startWaiting(() -> client.write(put(kept, "new")));
            // The proxy forwards in order, so by now the frozen backend has been sent the other two.
            Threads.await(() -> Wire.ask(first.port(), "get " + kept).contains("new"));

            doomed.kill();

            assertThat(read.failure().get()).isInstanceOf(StoreUnavailableException.class);
            assertThat(write.failure().get()).isInstanceOf(OutcomeUnknownException.class);
            assertThat(bystander.failure().get()).isNull();
        }
    }

    @Test
    void casIdThatARestartBehindTwemproxyGaveToAnotherValueDoesNotLetAStaleWriteThrough() throws IOException {
        try (TestServer proxy = TestServer.twemproxy(doomed);
                Client client = Client.open(proxy.uri())) {
            Item stale = client.store("a", "before");
            doomed.kill();
            doomed.start();
            Wire.ask(doomed.port(), "set a 0 0 5\r\nafter");
            assertThat(client.item("a").token()).isEqualTo(stale.token());

            assertThat(client.write(put("a", "stale").ifUnchanged(stale))).isFalse();
            assertThat(client.value("a")).isEqualTo("after");
        }
    }

    @Test
    void frozenNodeDelaysNoWriteToTheOthers() {
        try (Client client = Client.open(Client.uriOf(doomed, first, second))) {
            client.storeAll(KEYS);
            List<String> lost = keysOn(doomed);
            doomed.freeze();

            List<WriteResult> results = client.driver()
                    .writeAll(KEYS.stream().map(Client::delete).toList(), Deadline.after(Duration.ofSeconds(2)));

            assertThat(results.stream().filter(WriteResult::applied)).hasSize(KEYS.size() - lost.size());
        }
    }

    @Test
    void pingFailsWhileAnyNodeIsDead() {
        try (Client client = Client.open(Client.uriOf(first, second, doomed))) {
            client.driver().ping(patient());
            doomed.kill();

            assertThatThrownBy(() -> client.driver().ping(patient()))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining(":" + doomed.port());
        }
    }

    private void assertKeysFailAndNeverMove(Client client) {
        client.storeAll(KEYS);
        List<String> lost = keysOn(doomed);
        List<String> kept = KEYS.stream().filter(key -> !lost.contains(key)).toList();
        doomed.kill();

        assertThatThrownBy(() -> client.values(KEYS)).isInstanceOf(StoreUnavailableException.class);
        assertThatThrownBy(() -> client.value(lost.get(0))).isInstanceOf(StoreUnavailableException.class);
        assertThat(client.values(kept)).isEqualTo(kept);

        List<WriteResult> inserts = client.writeAll(
                KEYS.stream().map(key -> put(key, "again").ifAbsent()).toList());
        for (int i = 0; i < KEYS.size(); i++) {
            assertThat(inserts.get(i).applied()).isFalse();
            assertThat(inserts.get(i).failure() instanceof StoreUnavailableException)
                    .isEqualTo(lost.contains(KEYS.get(i)));
        }
        assertThat(Stream.concat(keysOn(first).stream(), keysOn(second).stream()))
                .containsExactlyInAnyOrderElementsOf(kept);

        doomed.start();
        client.storeAll(KEYS);
        assertThat(keysOn(doomed)).isEqualTo(lost);
    }

    private static List<String> keysOn(TestServer server) {
        try (Client direct = Client.open(server.uri())) {
            return direct.values(KEYS).stream().filter(value -> value != null).toList();
        }
    }
}
