package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.bytes;
import static dev.tsubu.redis.internal.Calls.fill;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.increment;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.statistic;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.DeafServer;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

/** A server that is slow, gone or cut off. */
class FaultTest {
    @AutoClose
    private final TestServer server = TestServer.redis();

    @AutoClose
    private final Driver driver = open(server.uri());

    @Test
    void firstWriteAfterARestartWhileIdleWorks() {
        put(driver, "n", "0");
        assertThat(increment(driver, "n")).isTrue();

        server.kill();
        server.start();

        put(driver, "n", "1");
        assertThat(increment(driver, "n")).isTrue();
        assertThat(get(driver, "n")).isEqualTo("2");
    }

    @Test
    void driverOpenedWhileTheServerIsDownFailsUntilItIsBack() {
        server.kill();

        assertThatThrownBy(() -> put(driver, "k", "v"))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("127.0.0.1:" + server.port());
        assertThatThrownBy(() -> get(driver, "k")).isInstanceOf(StoreUnavailableException.class);

        server.start();
        assertThat(get(driver, "k")).isNull();
    }

    @Test
    void lateReplyOfAFrozenServerReachesNoLaterCall() {
        fill(driver, "k", 2);
        server.freeze();

        assertThatThrownBy(() -> driver.get(bytes("k0"), brief())).isInstanceOf(StoreUnavailableException.class);
        server.thaw();

        assertThat(get(driver, "k1")).isEqualTo("k1");
    }

    @Test
    void writeThatNeverGotAConnectionIsNeverApplied() {
        server.freeze();

        assertThatThrownBy(() -> driver.write(write("k", "v"), brief())).isInstanceOf(StoreUnavailableException.class);
        server.thaw();

        assertThat(get(driver, "k")).isNull();
    }

    @Test
    void blockedSocketWriteEndsAtTheDeadlineAndItsUnsentPartIsUnavailable() {
        byte[] value = new byte[1 << 20];
        List<Write> writes = IntStream.range(0, 100)
                .mapToObj(i -> Write.put(bytes("k" + i), value))
                .toList();
        driver.write(Write.put(bytes("connects"), value), patient());
        server.freeze();

        List<WriteResult> results = driver.writeAll(writes, Deadline.after(Duration.ofSeconds(1)));
        server.thaw();

        assertThat(results.get(0).failure()).isInstanceOf(OutcomeUnknownException.class);
        assertThat(results.get(99).failure()).isInstanceOf(StoreUnavailableException.class);
        try (Jedis admin = admin(server)) {
            await(() -> statistic(admin, "connected_clients:") == 1);
            for (int i = 0; i < writes.size(); i++) {
                assertThat(admin.exists("k" + i) && results.get(i).failure() instanceof StoreUnavailableException)
                        .isFalse();
            }
        }
    }

    @Test
    void blockedConnectEndsAtTheDeadline() throws IOException {
        try (DeafServer deaf = new DeafServer();
                Driver stuck = open("redis://127.0.0.1:" + deaf.port())) {
            assertThatThrownBy(() -> stuck.write(write("k", "v"), brief()))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("did not answer in time");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DROP", "DISCONNECT", "CUT"})
    void writeWhoseReplyIsLostIsSentOnce(Fault fault) {
        try (FaultProxy proxy = FaultProxy.to(server);
                Driver proxied = open(proxy.uri());
                Jedis admin = admin(server)) {
            proxied.ping(patient());
            proxy.failNextReply(fault);

            Deadline deadline = fault == Fault.DROP ? Deadline.after(Duration.ofSeconds(1)) : patient();
            assertThatThrownBy(() -> proxied.write(write("k", "v").ifAbsent(), deadline))
                    .isInstanceOf(OutcomeUnknownException.class);

            await(() -> proxy.faults() == 1);
            assertThat(get(proxied, "k")).isEqualTo("v");
            assertThat(statistic(admin, "cmdstat_set:calls=")).isEqualTo(1);
        }
    }

    @Test
    void smallPutsAreOneCommandAndShareItsDoubt() {
        try (FaultProxy proxy = FaultProxy.to(server);
                Driver proxied = open(proxy.uri());
                Jedis admin = admin(server)) {
            proxied.write(write("a", "old").expiringIn(Duration.ofHours(1)), patient());
            proxy.failNextReply(Fault.DISCONNECT);

            assertThat(proxied.writeAll(List.of(write("a", "1"), write("b", "2")), patient()))
                    .hasSize(2)
                    .allMatch(result -> result.failure() instanceof OutcomeUnknownException);

            assertThat(statistic(admin, "cmdstat_mset:calls=")).isEqualTo(1);
            assertThat(admin.mget("a", "b")).containsExactly("1", "2");
            assertThat(admin.ttl("a")).as("a put without expiry clears it").isEqualTo(-1);
        }
    }

    @Test
    void readWhoseReplyIsCutIsTriedAgain() {
        try (FaultProxy proxy = FaultProxy.to(server);
                Driver proxied = open(proxy.uri())) {
            put(proxied, "k", "v");
            proxy.failNextReply(Fault.CUT);

            assertThat(get(proxied, "k")).isEqualTo("v");
            assertThat(proxy.faults()).isEqualTo(1);
        }
    }

    @Test
    void updateFollowsAHostNameThatMovesWhileTheOldMasterStaysConnectedAsAReplica() {
        try (TestServer successor = TestServer.redis();
                FaultProxy name = FaultProxy.to(server);
                Driver moved = open(name.uri());
                Jedis old = admin(server);
                Jedis promoted = admin(successor)) {
            promoted.set("n", "0");
            put(moved, "n", "0");
            name.moveTo(successor);
            old.replicaof("127.0.0.1", successor.port());
            await(() -> old.info("replication").contains("master_link_status:up"));

            assertThat(increment(moved, "n")).isTrue();

            assertThat(promoted.get("n")).isEqualTo("1");
        }
    }
}
