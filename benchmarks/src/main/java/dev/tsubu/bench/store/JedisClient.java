package dev.tsubu.bench.store;

import dev.tsubu.bench.rows.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiFunction;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.Response;
import redis.clients.jedis.UnifiedJedis;

/** Pooled Jedis on bytes. A bulk call is one MGET or MSET, or on a cluster a pipeline, as the keys' slots differ. */
public final class JedisClient implements Client {
    private static final byte[][] KEYS = RawRows.keyBytes("j:");

    // Given none, a cluster pipeline starts threads of its own for each call.
    private static final ExecutorService PIPELINE_THREADS = new ForkJoinPool(3);

    private final UnifiedJedis jedis;
    private final boolean cluster;

    public JedisClient(UnifiedJedis jedis) {
        this.jedis = jedis;
        this.cluster = jedis instanceof RedisClusterClient;
    }

    /** Returns Jedis on one server, with a pool of that size. */
    public static RedisClient pooled(int port, int connections) {
        return RedisClient.builder()
                .hostAndPort("127.0.0.1", port)
                .poolConfig(poolOf(connections))
                .build();
    }

    static ConnectionPoolConfig poolOf(int connections) {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(connections);
        pool.setMaxIdle(connections);
        return pool;
    }

    @Override
    public void put(int n) {
        jedis.set(KEYS[n], RawRows.VALUES.get(n));
    }

    @Override
    public void get(int n) {
        RawRows.check(n, jedis.get(KEYS[n]));
    }

    @Override
    public void putAll(int from) {
        if (cluster) {
            pipelined((pipeline, i) -> pipeline.set(KEYS[from + i], RawRows.VALUES.get(from + i)))
                    .forEach(Response::get);
            return;
        }
        byte[][] pairs = new byte[2 * Workload.BATCH][];
        Arrays.setAll(pairs, i -> i % 2 == 0 ? KEYS[from + i / 2] : RawRows.VALUES.get(from + i / 2));
        jedis.mset(pairs);
    }

    @Override
    public void getAll(int from) {
        if (cluster) {
            List<Response<?>> replies = pipelined((pipeline, i) -> pipeline.get(KEYS[from + i]));
            RawRows.checkBatch(from, i -> replies.get(i).get());
        } else {
            RawRows.checkBatch(from, jedis.mget(Arrays.copyOfRange(KEYS, from, from + Workload.BATCH))::get);
        }
    }

    @Override
    public void close() {
        jedis.close();
    }

    private List<Response<?>> pipelined(BiFunction<AbstractPipeline, Integer, Response<?>> command) {
        try (AbstractPipeline pipeline = ((RedisClusterClient) jedis).pipelined(PIPELINE_THREADS)) {
            return Samples.first(Workload.BATCH, i -> command.apply(pipeline, i));
        }
    }
}
