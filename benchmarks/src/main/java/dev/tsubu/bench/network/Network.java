package dev.tsubu.bench.network;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.store.Contest;
import dev.tsubu.bench.store.JedisClient;
import dev.tsubu.bench.store.LettuceClient;
import dev.tsubu.bench.store.Workload;
import java.util.List;
import redis.clients.jedis.RedisClient;

/**
 * Calls to a Redis that is 1 ms away: puts and gets beside Jedis and Lettuce, and indexed inserts, counters and
 * transfers beside what one would write with Jedis.
 */
public final class Network implements Suite {
    private static final int CROWD = 200;

    @Override
    public void run(Bench bench) throws Exception {
        try (DistantRedis redis = new DistantRedis()) {
            compareRows(bench, redis);
        }
        // Another server, as the table of indexed users has the name of the plain one.
        try (DistantRedis redis = new DistantRedis();
                Mapper mapper = Mapper.open(redis.uri());
                RedisClient jedis = JedisClient.pooled(redis.port(), Contest.THREADS)) {
            compare(bench, "indexed insert", "a script through Jedis", new Inserts(mapper, jedis));
            compare(bench, "add to a counter", "INCR through Jedis", new Counts(mapper, jedis));
            compare(bench, "transfer", "WATCH and MULTI through Jedis", new Transfers(mapper, jedis));
        }
    }

    private static void compareRows(Bench bench, DistantRedis redis) throws Exception {
        try (Contest contest = new Contest(bench, redis.uri())) {
            contest.enter(
                    "Jedis, pool of " + Contest.THREADS,
                    () -> new JedisClient(JedisClient.pooled(redis.port(), Contest.THREADS)));
            contest.enter(
                    "Jedis, pool of " + CROWD,
                    threads -> threads == CROWD,
                    () -> new JedisClient(JedisClient.pooled(redis.port(), CROWD)));
            contest.enter("Lettuce", () -> new LettuceClient(redis.port()));
            // The most threads go first, since one alone makes too few calls to have its code compiled.
            for (int threads : List.of(CROWD, Contest.THREADS, 4, 1)) {
                contest.compare(Workload.SINGLE, threads);
            }
        }
    }

    private static void compare(Bench bench, String title, String peer, Work work) throws Exception {
        for (int threads : List.of(Contest.THREADS, 1)) {
            String name = Workload.nameOf(title, threads);
            Comparison comparison = bench.compare(
                            name, Unit.PER_SECOND, "Tsubu", bench.load(threads, n -> work.throughTsubu()))
                    .against(peer, bench.load(threads, n -> work.throughJedis()));
            work.otherPeers().forEach((other, call) -> comparison.against(other, bench.load(threads, n -> call.run())));
            comparison.run();
        }
        work.check();
    }
}
