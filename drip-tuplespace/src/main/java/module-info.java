/** A persistent tuple space on any Drip. */
module dev.tsubu.tuplespace {
    requires transitive dev.tsubu.drip;

    exports dev.tsubu.tuplespace;
}
