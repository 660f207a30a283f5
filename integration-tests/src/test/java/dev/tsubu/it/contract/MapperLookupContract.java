package dev.tsubu.it.contract;

import dev.tsubu.internal.store.Drivers;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.testkit.DriverContract;
import java.time.Clock;

/** Finds the driver as a mapper does, which also knows {@code memory:} and refuses an unknown option. */
abstract class MapperLookupContract extends DriverContract {
    @Override
    protected Driver openDriver() {
        return Drivers.open(StoreUri.parse(uri()), Clock.systemUTC());
    }
}
