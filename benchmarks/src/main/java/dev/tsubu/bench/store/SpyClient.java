package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.Samples;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import net.spy.memcached.MemcachedClient;

/** spymemcached on bytes. */
final class SpyClient implements Client {
    private static final List<String> KEYS = RawRows.keys("s:");

    private final MemcachedClient client;

    SpyClient(int port) throws IOException {
        System.setProperty("net.spy.log.LoggerImpl", "net.spy.memcached.compat.log.SLF4JLogger");
        this.client = new MemcachedClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    @Override
    public void put(int n) throws Exception {
        await(set(n));
    }

    @Override
    public void get(int n) {
        RawRows.check(n, client.get(KEYS.get(n)));
    }

    @Override
    public void putAll(int from) throws Exception {
        for (Future<Boolean> reply : Samples.first(Workload.BATCH, i -> set(from + i))) {
            await(reply);
        }
    }

    @Override
    public void getAll(int from) {
        Map<String, Object> found = client.getBulk(Workload.batchOf(KEYS, from));
        RawRows.checkBatch(from, i -> found.get(KEYS.get(from + i)));
    }

    @Override
    public void close() {
        client.shutdown();
    }

    private Future<Boolean> set(int n) {
        return client.set(KEYS.get(n), 0, RawRows.VALUES.get(n));
    }

    private static void await(Future<Boolean> reply) throws Exception {
        Bench.check(reply.get(), "spymemcached did not store a row");
    }
}
