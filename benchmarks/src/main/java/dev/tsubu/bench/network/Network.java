package dev.tsubu.bench.network;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;

/** Indexed inserts, counters and transfers on a Redis that is 1 ms away, beside what one would write with Jedis. */
public final class Network implements Suite {
    private static final int THREADS = 16;

    @Override
    public void run(Bench bench) throws Exception {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(THREADS);
        pool.setMaxIdle(THREADS);
        try (TestServer server = TestServer.redis();
                LatencyProxy proxy = new LatencyProxy(server.port(), Duration.ofMillis(1));
                Mapper mapper = Mapper.open("redis://127.0.0.1:" + proxy.port());
                RedisClient jedis = RedisClient.builder()
                        .hostAndPort("127.0.0.1", proxy.port())
                        .poolConfig(pool)
                        .build()) {
            compare(bench, "indexed insert", "a script through Jedis", 0.85, new Inserts(mapper, jedis));
            compare(bench, "add to a counter", "INCR through Jedis", 0.95, new Counts(mapper, jedis));
            compare(bench, "transfer", "WATCH and MULTI through Jedis", 1.0, new Transfers(mapper, jedis));
        }
    }

    private static void compare(Bench bench, String title, String peer, double target, Work work) throws Exception {
        for (int threads : new int[] {1, THREADS}) {
            String name = title + (threads == 1 ? "" : ", " + threads + " threads");
            Comparison comparison = bench.compare(
                            name, Unit.PER_SECOND, "Tsubu", bench.load(threads, n -> work.throughTsubu()))
                    .against(peer, target, bench.load(threads, n -> work.throughJedis()));
            work.otherPeers().forEach((other, call) -> comparison.against(other, bench.load(threads, n -> call.run())));
            comparison.run();
        }
        work.check();
    }
}
