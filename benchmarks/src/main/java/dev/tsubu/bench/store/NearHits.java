package dev.tsubu.bench.store;

import static java.util.Objects.requireNonNull;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Load;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import dev.tsubu.cache.NearCache;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import org.redisson.api.RLocalCachedMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;

/** Hits in a near cache beside hits in Redisson's local cached map, which hands every caller the same object. */
public final class NearHits implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer server = Cores.apart(TestServer.redis());
                Mapper mapper = Mapper.open(server.uri())) {
            UserTable users = UserTable.open(mapper);
            users.putAll(Workload.USERS);
            RedissonClient redisson = BucketClient.connect(server.port());
            try (NearCache<Long, User> cache = NearCache.of(users, 64 << 20)) {
                RLocalCachedMap<Long, User> map = redisson.getLocalCachedMap(LocalCachedMapOptions.name("users"));
                Workload.USERS.forEach(user -> map.fastPut(user.id(), user));
                cache.getAll(Workload.IDS);
                Load.Call tsubu = n -> check(n, cache.get(idOf(n)).orElseThrow());
                Load.Call peer = n -> check(n, requireNonNull(map.get(idOf(n))));
                for (int threads : List.of(1, Contest.THREADS)) {
                    String work = Workload.nameOf("hit", threads);
                    bench.compare(work, Unit.PER_SECOND, "Tsubu", bench.load(threads, tsubu))
                            .against("Redisson", bench.load(threads, peer))
                            .run();
                }
            } finally {
                redisson.shutdown();
            }
        }
    }

    private static Long idOf(int n) {
        return Workload.IDS.get(n % Samples.COUNT);
    }

    private static void check(int n, User read) {
        Bench.check(read.equals(Workload.USERS.get(n % Samples.COUNT)), "a cache gave another row");
    }
}
