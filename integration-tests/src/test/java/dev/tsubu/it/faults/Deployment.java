package dev.tsubu.it.faults;

import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Real servers that clients reach only through fault proxies. */
record Deployment(String uri, List<TestServer> servers, List<FaultProxy> proxies) implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    enum Store {
        MEMCACHED,
        REDIS,
        CLUSTER
    }

    static Deployment start(Store store) {
        if (store == Store.CLUSTER) {
            RedisCluster cluster = RedisCluster.startBehindProxies(3);
            return new Deployment(cluster.uri(), cluster.nodes(), cluster.proxies());
        }
        TestServer server = store == Store.REDIS ? TestServer.redis() : TestServer.memcached();
        FaultProxy proxy = FaultProxy.to(server);
        return new Deployment(proxy.uri(), List.of(server), List.of(proxy));
    }

    Mapper open(Duration timeout) {
        return Mapper.open(uri + "?timeout=" + timeout.toMillis() + "ms");
    }

    long faults() {
        return proxies.stream().mapToLong(FaultProxy::faults).sum();
    }

    /** Repeats a call that may be repeated, until the store has answered it. */
    static <T> T eventually(Supplier<T> call) {
        Deadline deadline = Deadline.after(PATIENCE);
        while (true) {
            try {
                return call.get();
            } catch (StoreUnavailableException | OutcomeUnknownException | PartialWriteException e) {
                if (deadline.hasPassed()) {
                    throw new AssertionError("Calls still fail after " + PATIENCE, e);
                }
                LockSupport.parkNanos(5_000_000);
            }
        }
    }

    @Override
    public void close() {
        proxies.forEach(FaultProxy::close);
        servers.forEach(TestServer::close);
    }
}
