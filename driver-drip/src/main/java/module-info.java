/** Tables on any Drip. */
module dev.tsubu.driver.drip {
    requires transitive dev.tsubu;
    requires transitive dev.tsubu.drip;
    requires dev.tsubu.tuplespace;

    exports dev.tsubu.driver.drip;

    provides dev.tsubu.spi.DriverProvider with
            dev.tsubu.driver.drip.internal.DripDriverProvider;
}
