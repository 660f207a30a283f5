package dev.tsubu.it.perl;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A column of each kind that Perl's formats treat in a way of its own. */
@Model
@StripKeys
@IgnoreNull
record Item(
        @Key String id,
        @Column(rename = 1) String text,
        @Column(rename = 2) Long number,
        @Column(rename = 3) Double real,
        @Column(rename = 4) Boolean flag,
        @Column(rename = 5) Color color,
        @Column(rename = 6) BigDecimal price,
        @Column(rename = 7) Float single,
        @Column(rename = 8) List<String> tags,
        @Column(rename = 9) Map<Integer, Part> parts,
        @Column(rename = 10) Part part,
        @Column(rename = 11) Instant time) {
    enum Color {
        @Column(rename = 1)
        RED,
        GREEN
    }

    @Embeddable
    @IgnoreNull
    record Part(
            @Column(rename = 1) String name,
            @Column(rename = 2) Part inner) {}
}
