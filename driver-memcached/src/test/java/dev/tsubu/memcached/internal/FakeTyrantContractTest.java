package dev.tsubu.memcached.internal;

import dev.tsubu.testkit.DriverContract;
import org.junit.jupiter.api.AutoClose;

class FakeTyrantContractTest extends DriverContract {
    @AutoClose
    private static final FakeTyrant TYRANT = new FakeTyrant();

    @Override
    protected String uri() {
        return TYRANT.uri();
    }
}
