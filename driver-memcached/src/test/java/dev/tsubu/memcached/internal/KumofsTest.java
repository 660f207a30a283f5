package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.brief;
import static dev.tsubu.memcached.internal.Client.bytes;
import static dev.tsubu.memcached.internal.Client.delete;
import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.patient;
import static dev.tsubu.memcached.internal.Client.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KumofsTest {
    private final AtomicLong seconds = new AtomicLong(1_800_000_000);

    @AutoClose
    private final FakeKumofs kumofs = new FakeKumofs(true, seconds::get);

    @AutoClose
    private final Client client = Client.open(kumofs.uri() + "?expiry=true");

    @ParameterizedTest
    @ValueSource(ints = {8, 40})
    void threadsNeverGetAnotherKeysRow(int threads) throws Exception {
        List<String> keys = keys(100);
        client.storeAll(keys);

        Threads.inParallel(threads, thread -> {
            for (int i = 0; i < 2000 / threads; i++) {
                String key = keys.get((thread * 13 + i) % keys.size());
                assertThat(client.value(key)).isEqualTo(key);
                assertThat(client.value("absent")).isNull();
            }
        });

        assertThat(Threads.ofDriver(kumofs.port())).hasSizeLessThanOrEqualTo(16);
    }

    @Test
    void getAllOfAThousandKeysIsComplete() {
        client.storeAll(keys(1000));

        assertThat(client.values(keys(1000))).isEqualTo(keys(1000));
    }

    @Test
    void rowsOfADeadServerAreNeverReportedAbsent() {
        client.storeAll(keys(10));
        kumofs.killServersOf("k:3"::equals);

        assertThatThrownBy(() -> client.values(keys(10))).isInstanceOf(StoreUnavailableException.class);
        assertThatThrownBy(() -> client.write(delete("k:3"))).isInstanceOf(StoreUnavailableException.class);
        assertThat(client.value("k:4")).isEqualTo("k:4");
    }

    @Test
    void pingFailsWhenOnlyTheGatewayIsAlive() {
        kumofs.killServersOf(key -> true);

        assertThatThrownBy(() -> client.driver().ping(patient())).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void errorAmongUnorderedRepliesConfirmsNoWrite() {
        kumofs.killServersOf("k:0"::equals);

        assertThat(client.writeAll(keys(10).stream().map(key -> put(key, "v")).toList()))
                .allSatisfy(result -> assertThat(result.failure()).isInstanceOf(OutcomeUnknownException.class));
    }

    @Test
    void eachWriteOfAMixedBatchGetsItsOwnResult() {
        Item current = client.store("current", "1");
        Item stale = client.store("stale", "1");
        client.storeAll(List.of("stale", "present"));

        List<WriteResult> results = client.writeAll(List.of(
                put("stale", "2").ifUnchanged(stale),
                put("current", "2").ifUnchanged(current),
                delete("present"),
                delete("absent"),
                put("plain", "2")));

        assertThat(results).extracting(WriteResult::applied).containsExactly(false, true, true, false, true);
        assertThat(results).extracting(WriteResult::failure).containsOnlyNulls();
    }

    @Test
    void compareAndSetDoesNotReviveARowWhoseDeleteIsForgotten() {
        Item read = client.store("a", "1");
        client.write(delete("a"));
        kumofs.forgetDeletedKeys();

        assertThat(client.write(put("a", "2").ifUnchanged(read))).isFalse();
        assertThat(client.value("a")).isNull();
    }

    @Test
    void compareAndSetDoesNotReviveAnExpiredRow() {
        client.write(put("a", "1").expiringIn(Duration.ofSeconds(5)));
        Item read = client.item("a");
        seconds.addAndGet(10);

        assertThat(client.write(put("a", "2").ifUnchanged(read))).isFalse();
        assertThat(client.value("a")).isNull();
    }

    @Test
    void expiryOnAGatewayWithoutItNamesTheFlag() throws IOException {
        try (FakeKumofs plain = new FakeKumofs(false);
                Client mistaken = Client.open(plain.uri() + "?expiry=true")) {
            assertThatThrownBy(() -> mistaken.write(put("a", "1").expiringIn(Duration.ofHours(1))))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContaining("-E");
            assertThat(mistaken.value("a")).isNull();
        }
    }

    @Test
    void lateReplyReachesNoLaterCall() {
        try (FaultProxy proxy = FaultProxy.to("kumofs", kumofs.port());
                Client proxied = Client.open(proxy.uri())) {
            proxied.store("a", "1");
            proxy.setDelay(Duration.ofSeconds(5));
            proxy.failNextReply(Fault.DELAY);

            assertThatThrownBy(() -> proxied.driver().get(bytes("absent"), brief()))
                    .isInstanceOf(StoreUnavailableException.class);
            assertThat(proxied.value("a")).isEqualTo("1");
        }
    }
}
