package dev.tsubu.bench.store;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Suite;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import redis.clients.jedis.RedisClient;

/** A table on one Redis beside raw Jedis. */
public final class Redis implements Suite {
    static final int THREADS = 16;

    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer server = TestServer.redis();
                Mapper mapper = Mapper.open(server.uri());
                RedisClient pool = RedisClient.builder()
                        .hostAndPort("127.0.0.1", server.port())
                        .poolConfig(JedisClient.poolFor(THREADS))
                        .build()) {
            compare(bench, new TableClient(mapper), new JedisClient(pool));
        }
    }

    static void compare(Bench bench, Client tsubu, Client jedis) throws Exception {
        Workload.fill(tsubu, jedis);
        for (Workload call : Workload.values()) {
            call.compare(bench, 1, tsubu)
                    .against("Jedis", call.isBulk() ? 0.7 : 0.9, call.load(bench, 1, jedis))
                    .run();
        }
        for (Workload call : List.of(Workload.PUT, Workload.GET)) {
            call.compare(bench, THREADS, tsubu)
                    .against("Jedis", 1.5, call.load(bench, THREADS, jedis))
                    .run();
        }
    }
}
