package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.bytes;
import static dev.tsubu.redis.internal.Calls.commit;
import static dev.tsubu.redis.internal.Calls.getAll;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.statistic;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Servers that speak for Redis. Each is a real Redis whose reply to HELLO is changed on the way. */
class OtherServersTest {
    @Test
    void proxyThatRefusesACommandAcrossSlotsGetsSingleCommands() {
        try (RedisCluster hidden = RedisCluster.start(1, 0);
                FaultProxy proxy = FaultProxy.to(hidden.nodes().get(0));
                Driver writer = open(proxy.uri());
                Driver reader = open(proxy.uri());
                Jedis admin = admin(hidden.nodes().get(0))) {
            proxy.replaceInReplies("$7\r\ncluster\r\n", "$10\r\nstandalone\r\n");

            for (String value : List.of("1", "2")) {
                assertThat(writer.writeAll(List.of(write("a", value), write("b", value)), patient()))
                        .hasSize(2)
                        .allMatch(WriteResult::applied);
                assertThat(getAll(reader, List.of("a", "absent", "b"))).containsExactly(value, null, value);
            }

            assertThat(statistic(admin, "errorstat_CROSSSLOT:count="))
                    .as("each driver tries once")
                    .isEqualTo(2);

            try (Driver committer = open(proxy.uri())) {
                AtomicSupport atomic = (AtomicSupport) committer;
                assertThat(atomic.isAtomic(bytes("shop/"))).isTrue();

                assertThat(commit(committer, write("a", "3"), write("b", "3"))).isEqualTo(Committed.NOT_HERE);

                assertThat(getAll(reader, List.of("a", "b"))).containsExactly("2", "2");
                assertThat(List.of("shop/", "{shop", "{}{shop}/", "}shop{"))
                        .noneMatch(name -> atomic.isAtomic(bytes(name)));
                assertThat(List.of("{shop}/", "}a{{b}")).allMatch(name -> atomic.isAtomic(bytes(name)));
            }
        }
    }

    @Test
    void garnetGetsNoConditionalWrite() {
        try (TestServer server = TestServer.redis();
                FaultProxy garnet = FaultProxy.to(server);
                Driver driver = open(garnet.uri())) {
            garnet.replaceInReplies("$7\r\nversion\r\n", "$14\r\ngarnet_version\r\n");
            put(driver, "k", "old");
            Item old = new Item(bytes("old"), 0, 0);

            for (Write conditional : List.of(
                    write("new", "v").ifAbsent(),
                    write("k", "v").ifUnchanged(old),
                    Write.delete(bytes("k")).ifUnchanged(old))) {
                assertThatThrownBy(() -> driver.write(conditional, patient()))
                        .isInstanceOf(UnsupportedByStoreException.class)
                        .hasMessageContaining("Garnet");
            }

            assertThat(commit(driver, write("k", "v"), write("new", "v")).failure())
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContaining("Garnet");

            assertThat(getAll(driver, List.of("k", "new"))).containsExactly("old", null);
        }
    }
}
