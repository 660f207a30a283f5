package dev.tsubu.redis.internal;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;

class StandaloneContractTest extends DriverContract {
    @AutoClose
    private static final TestServer STORE = TestServer.redis();

    @Override
    protected String uri() {
        return STORE.uri();
    }
}
