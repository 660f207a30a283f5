package dev.tsubu.testkit.sample;

import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.util.Set;

public final class MapProvider implements DriverProvider {
    @Override
    public Set<String> schemes() {
        return Set.of("map");
    }

    @Override
    public Set<String> options(String scheme) {
        return Set.of();
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        return new MapDriver();
    }
}
