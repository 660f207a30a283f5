package dev.tsubu.memcached.internal;

import dev.tsubu.testkit.DriverContract;
import org.junit.jupiter.api.AutoClose;

class FakeKumofsContractTest extends DriverContract {
    @AutoClose
    private static final FakeKumofs KUMOFS = new FakeKumofs(false);

    @Override
    protected String uri() {
        return KUMOFS.uri();
    }
}
