package dev.tsubu.it.codec.guide;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.LocalDate;

@Model
@StripKeys
public record Sale(
        @Key LocalDate day,
        @Key UserId buyer,
        @Column(rename = 1) Money price,
        @Column(rename = 2) Payment payment) {

    @Inline
    public record UserId(long value) {}
}
