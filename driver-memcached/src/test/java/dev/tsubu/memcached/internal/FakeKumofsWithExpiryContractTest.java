package dev.tsubu.memcached.internal;

import dev.tsubu.testkit.DriverContract;
import org.junit.jupiter.api.AutoClose;

class FakeKumofsWithExpiryContractTest extends DriverContract {
    @AutoClose
    private static final FakeKumofs KUMOFS = new FakeKumofs(true);

    @Override
    protected String uri() {
        return KUMOFS.uri() + "?expiry=true";
    }
}
