package dev.tsubu.bench.store;

import dev.tsubu.bench.rows.Samples;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Lettuce on bytes, with one connection for all threads, as its makers advise. A bulk call is one MGET or MSET. */
public final class LettuceClient implements Client {
    private static final byte[][] KEYS = RawRows.keyBytes("l:");

    private final RedisClient client;
    private final StatefulRedisConnection<byte[], byte[]> connection;

    public LettuceClient(int port) {
        client = RedisClient.create(RedisURI.create("127.0.0.1", port));
        connection = client.connect(ByteArrayCodec.INSTANCE);
    }

    @Override
    public void put(int n) {
        connection.sync().set(KEYS[n], RawRows.VALUES.get(n));
    }

    @Override
    public void get(int n) {
        RawRows.check(n, connection.sync().get(KEYS[n]));
    }

    @Override
    public void putAll(int from) {
        IdentityHashMap<byte[], byte[]> pairs = new IdentityHashMap<>(Workload.BATCH);
        for (int n = from; n < from + Workload.BATCH; n++) {
            pairs.put(KEYS[n], RawRows.VALUES.get(n));
        }
        connection.sync().mset(pairs);
    }

    @Override
    public void getAll(int from) {
        List<KeyValue<byte[], byte[]>> found =
                connection.sync().mget(Arrays.copyOfRange(KEYS, from, from + Workload.BATCH));
        RawRows.checkBatch(from, i -> found.get(i).getValue());
    }

    /** Starts call number {@code n} of a put or a get through the asynchronous API. It fails on a wrong answer. */
    public CompletionStage<?> start(Workload call, int n) {
        int row = n % Samples.COUNT;
        return switch (call) {
            case PUT -> connection.async().set(KEYS[row], RawRows.VALUES.get(row));
            case GET -> connection.async().get(KEYS[row]).thenAccept(value -> RawRows.check(row, value));
            case PUT_ALL, GET_ALL -> throw new IllegalArgumentException(call + " is not a call on one row");
        };
    }

    @Override
    public void close() {
        client.close();
    }
}
