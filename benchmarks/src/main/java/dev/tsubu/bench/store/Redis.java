package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.spring.SpringData;
import dev.tsubu.testkit.TestServer;

/** A table on one Redis beside raw Jedis, Lettuce and Redisson, and a Spring Data repository. */
public final class Redis implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer server = Cores.apart(TestServer.redis());
                // The repository names its keys as the table does.
                TestServer springs = Cores.apart(TestServer.redis());
                Contest contest = new Contest(bench, server.uri())) {
            contest.enter("Jedis", () -> new JedisClient(JedisClient.pooled(server.port(), Contest.THREADS)));
            contest.enter("Lettuce", () -> new LettuceClient(server.port()));
            contest.enter("Redisson", () -> new BucketClient(server.port()));
            contest.enter(SpringData.PEER, threads -> threads == 1, () -> new RepositoryClient(springs.port()));
            contest.compareAll();
        }
    }
}
