package dev.tsubu.it.faults;

import static dev.tsubu.it.faults.Deployment.PATIENCE;
import static dev.tsubu.it.faults.Deployment.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.Table;
import dev.tsubu.it.Threads;
import dev.tsubu.it.faults.Deployment.Store;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

/** Tables whose servers are stopped, frozen or restarted. */
class OutageTest {
    private static final Duration TIMEOUT = Duration.ofMillis(300);
    // Slack for a loaded machine, yet below the clients' own default timeouts of 2 s and more.
    private static final Duration LATEST = TIMEOUT.plusMillis(1_500);

    @ParameterizedTest
    @EnumSource
    void everyCallThrowsInTimeWhileFrozenOrStoppedAndWorksAfterwards(Store store) {
        try (Deployment deployment = Deployment.start(store);
                Mapper mapper = deployment.open(TIMEOUT)) {
            Table<String, Ledger> table = LedgerTable.open(mapper);
            Map<String, Runnable> calls = calls(mapper, table, store);
            eventually(() -> table.putAll(Client.FIXED));

            deployment.servers().forEach(TestServer::freeze);
            // First on the connections that were open, then on whatever replaces them.
            assertAllThrowInTime(calls);
            assertAllThrowInTime(calls);
            deployment.servers().forEach(TestServer::thaw);
            assertWorks(table);

            deployment.servers().forEach(TestServer::kill);
            assertAllThrowInTime(calls);
            deployment.servers().forEach(TestServer::start);
            assertWorks(table);
        }
    }

    @ParameterizedTest
    @EnumSource
    void firstUpdateAfterARestartWorks(Store store) {
        try (Deployment deployment = Deployment.start(store);
                Mapper mapper = deployment.open(PATIENCE)) {
            Table<String, Ledger> table = LedgerTable.open(mapper);
            table.put(Ledger.empty("a"));
            table.update("a", row -> row.with(1));

            deployment.servers().forEach(TestServer::kill);
            deployment.servers().forEach(TestServer::start);
            try (Mapper other = deployment.open(PATIENCE)) {
                assertWorks(LedgerTable.open(other));
                LedgerTable.open(other).put(Ledger.empty("a"));
            }

            assertThat(table.update("a", row -> row.with(2)))
                    .contains(Ledger.empty("a").with(2));
        }
    }

    @Test
    void updateWorksAfterScriptFlush() {
        try (TestServer redis = TestServer.redis();
                Mapper mapper = Mapper.open(redis.uri() + "?timeout=30s");
                Jedis plain = new Jedis("127.0.0.1", redis.port())) {
            Table<String, Ledger> table = LedgerTable.open(mapper);
            table.put(Ledger.empty("a"));
            table.update("a", row -> row.with(1));

            plain.scriptFlush();

            assertThat(table.update("a", row -> row.with(2)))
                    .contains(Ledger.empty("a").with(1).with(2));
        }
    }

    @Test
    void getAllThrowsWithOneOfThreeMemcachedServersDown() {
        try (TestServer a = TestServer.memcached();
                TestServer b = TestServer.memcached();
                TestServer c = TestServer.memcached()) {
            assertGetAllThrowsWithout(b, a.uri() + ",127.0.0.1:" + b.port() + ",127.0.0.1:" + c.port());
        }
    }

    @Test
    void getAllThrowsWithOneOfThreeClusterNodesDown() {
        try (RedisCluster cluster = RedisCluster.start(3, 0)) {
            assertGetAllThrowsWithout(cluster.nodes().get(1), cluster.uri());
        }
    }

    private static void assertGetAllThrowsWithout(TestServer node, String uri) {
        try (Mapper mapper = Mapper.open(uri + "?timeout=500ms")) {
            Table<String, Ledger> table = LedgerTable.open(mapper);
            List<String> keys = eventually(() -> table.putAll(Client.FIXED)).stream()
                    .map(Ledger::name)
                    .toList();

            node.kill();

            assertThatThrownBy(() -> table.getAll(keys)).isInstanceOf(StoreUnavailableException.class);
        }
    }

    private static Map<String, Runnable> calls(Mapper mapper, Table<String, Ledger> table, Store store) {
        List<String> keys = Client.FIXED.stream().map(Ledger::name).toList();
        Map<String, Runnable> calls = new TreeMap<>();
        calls.put("ping", mapper::ping);
        calls.put("get", () -> table.get("fixed0"));
        calls.put("getAll", () -> table.getAll(keys));
        calls.put("update", () -> table.update("fixed0", row -> row.with(1)));
        calls.put("compute", () -> table.compute("fixed0", row -> Optional.empty()));
        calls.put("getOrCreate", () -> table.getOrCreate("fixed0", Ledger::empty));
        calls.put("write: insert", () -> table.insert(Ledger.empty("inserted")));
        calls.put("write: put", () -> table.put(Ledger.empty("put")));
        calls.put("write: putAll", () -> table.putAll(Client.COUNTERS));
        calls.put("write: delete", () -> table.delete("deleted"));
        calls.put("write: deleteAll", () -> table.deleteAll(List.of("deleted1", "deleted2", "deleted3")));
        if (store != Store.MEMCACHED) {
            calls.put("scan", () -> table.scan().forEach(row -> {}));
        }
        return calls;
    }

    private static void assertAllThrowInTime(Map<String, Runnable> calls) {
        List<String> names = List.copyOf(calls.keySet());
        Threads.race(names.size(), thread -> {
            assertThrowsInTime(names.get(thread), calls.get(names.get(thread)));
            return thread;
        });
    }

    private static void assertThrowsInTime(String name, Runnable call) {
        long start = System.nanoTime();
        Throwable thrown = catchThrowable(call::run);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).as(name).isLessThan(LATEST);
        if (name.startsWith("write")) {
            assertThat(thrown)
                    .as(name)
                    .isInstanceOfAny(
                            StoreUnavailableException.class,
                            OutcomeUnknownException.class,
                            PartialWriteException.class);
        } else {
            assertThat(thrown).as(name).isInstanceOf(StoreUnavailableException.class);
        }
    }

    private static void assertWorks(Table<String, Ledger> table) {
        eventually(() -> table.putAll(Client.FIXED));
        for (Ledger row : Client.FIXED) {
            assertThat(eventually(() -> table.get(row.name()))).contains(row);
        }
    }
}
