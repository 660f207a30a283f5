package dev.tsubu.driver.drip;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;

class RedisContractTest extends DriverContract {
    @AutoClose
    private static final TestServer REDIS = TestServer.redis();

    @Override
    protected String uri() {
        return "drip+" + REDIS.uri() + "?stream=my%20tables";
    }
}
