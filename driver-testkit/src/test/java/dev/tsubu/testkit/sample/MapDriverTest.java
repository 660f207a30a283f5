package dev.tsubu.testkit.sample;

import dev.tsubu.testkit.DriverContract;

class MapDriverTest extends DriverContract {
    @Override
    protected String uri() {
        return "map:";
    }
}
