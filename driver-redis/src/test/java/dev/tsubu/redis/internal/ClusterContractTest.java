package dev.tsubu.redis.internal;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.RedisCluster;
import org.junit.jupiter.api.AutoClose;

class ClusterContractTest extends DriverContract {
    @AutoClose
    private static final RedisCluster STORE = RedisCluster.start(3, 0);

    @Override
    protected String uri() {
        return STORE.uri();
    }
}
