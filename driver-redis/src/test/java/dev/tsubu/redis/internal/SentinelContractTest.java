package dev.tsubu.redis.internal;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.RedisSentinels;
import org.junit.jupiter.api.AutoClose;

class SentinelContractTest extends DriverContract {
    @AutoClose
    private static final RedisSentinels STORE = RedisSentinels.start();

    @Override
    protected String uri() {
        return STORE.uri();
    }
}
