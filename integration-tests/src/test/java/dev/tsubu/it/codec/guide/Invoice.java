package dev.tsubu.it.codec.guide;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.UnknownValue;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
@Model(realName = "inv")
@StripKeys
@IgnoreNull
public record Invoice(
        @Key String shop,
        @Key long number,
        @Column(rename = 1) List<Line> lines,
        @Column(rename = 2) @Default("OPEN") State state,
        @Column(rename = 3) @Default("JPY") Currency currency,
        @Column(rename = 4) @Nullable String note) {

    @Embeddable
    public record Line(
            @Column(rename = 1) String item,
            @Column(rename = 2) int quantity) {}

    public enum State {
        @Column(rename = 1)
        OPEN,
        @Column(rename = 2)
        PAID,
        @UnknownValue
        UNKNOWN
    }
}
