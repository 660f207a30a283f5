package dev.tsubu.testkit;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import java.util.List;

/** The rows of the contract suite. */
final class Models {
    private Models() {}

    @Model(realName = "counter")
    @StripKeys
    record Counter(@Key String name, @Column(rename = 1) long count) {}

    /** {@link Counter} as a later version of the application has it. */
    @Model(realName = "counter")
    @StripKeys
    record NewerCounter(
            @Key String name,
            @Column(rename = 1) long count,
            @Column(rename = 2) List<String> notes) {}

    // Its name starts with Counter's, which a scan must not confuse.
    @Model(realName = "counter2")
    @StripKeys
    record Pair(
            @Key String left,
            @Key String right,
            @Column(rename = 1) int value) {}

    @Model(realName = "number")
    record Numbered(@Key long id, @Column(rename = 1) String text) {}

    @Model(realName = "ticket")
    @Ttl("PT0.5S")
    record Brief(@Key String id) {}

    @Model(realName = "ticket")
    @Ttl("P31D")
    record Monthly(@Key String id) {}
}
