package dev.tsubu.memcached.internal;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;

class MemcachedContractTest extends DriverContract {
    @AutoClose
    private static final TestServer SERVER = TestServer.memcached();

    @Override
    protected String uri() {
        return SERVER.uri();
    }
}
