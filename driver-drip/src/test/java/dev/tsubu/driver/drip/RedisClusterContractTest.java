package dev.tsubu.driver.drip;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.RedisCluster;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class RedisClusterContractTest extends DriverContract {
    @AutoClose
    private static RedisCluster cluster;

    @BeforeAll
    static void start() {
        cluster = RedisCluster.start(3, 0);
    }

    @Override
    protected String uri() {
        return "drip+" + cluster.uri() + "?stream=tables";
    }
}
