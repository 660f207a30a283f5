/** A cache of a table's rows in the process, which the store tells of changes. */
module dev.tsubu.cache {
    requires transitive dev.tsubu;
    requires com.github.benmanes.caffeine;

    exports dev.tsubu.cache;
}
