package dev.tsubu.bench.drip;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;

/** A short-lived row, whose key is never used again. */
@Model
@StripKeys
@Ttl("PT2S")
record Visit(@Key String token, @Column(rename = 1) long number) {
    static Visit numbered(long number) {
        return new Visit(Long.toHexString(number * 0x9E3779B97F4A7C15L), number);
    }
}
