/** The annotations that declare a model. */
module dev.tsubu.annotations {
    requires transitive org.jspecify;

    exports dev.tsubu.annotations;
}
