package dev.tsubu.bench.store;

import dev.tsubu.bench.rows.Samples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.redisson.Redisson;
import org.redisson.api.RBucket;
import org.redisson.api.RBuckets;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;
import org.redisson.config.Config;

/** Redisson's buckets on bytes, made beforehand, with its default pool. A bulk call is one MGET or MSET. */
final class BucketClient implements Client {
    private static final List<String> KEYS = RawRows.keys("r:");

    private final RedissonClient redisson;
    private final List<RBucket<byte[]>> buckets;
    private final RBuckets bulk;

    BucketClient(int port) {
        redisson = connect(port);
        buckets = Samples.first(Samples.COUNT, n -> redisson.getBucket(KEYS.get(n), ByteArrayCodec.INSTANCE));
        bulk = redisson.getBuckets(ByteArrayCodec.INSTANCE);
    }

    static RedissonClient connect(int port) {
        Config config = new Config();
        config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
        return Redisson.create(config);
    }

    @Override
    public void put(int n) {
        buckets.get(n).set(RawRows.VALUES.get(n));
    }

    @Override
    public void get(int n) {
        RawRows.check(n, buckets.get(n).get());
    }

    @Override
    public void putAll(int from) {
        Map<String, byte[]> pairs = new HashMap<>(2 * Workload.BATCH);
        for (int n = from; n < from + Workload.BATCH; n++) {
            pairs.put(KEYS.get(n), RawRows.VALUES.get(n));
        }
        bulk.set(pairs);
    }

    @Override
    public void getAll(int from) {
        Map<String, byte[]> found = bulk.get(Workload.batchOf(KEYS, from).toArray(String[]::new));
        RawRows.checkBatch(from, i -> found.get(KEYS.get(from + i)));
    }

    @Override
    public void close() {
        redisson.shutdown();
    }
}
