package dev.tsubu.memcached.internal;

import dev.tsubu.testkit.DriverContract;
import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;

class TwemproxyContractTest extends DriverContract {
    @AutoClose
    private static final TestServer FIRST = TestServer.memcached();

    @AutoClose
    private static final TestServer SECOND = TestServer.memcached();

    @AutoClose
    private static final TestServer PROXY = TestServer.twemproxy(FIRST, SECOND);

    @Override
    protected String uri() {
        return PROXY.uri();
    }
}
