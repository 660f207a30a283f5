package dev.tsubu.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** What a measurement counts. Of a rate more is better; of everything else, less. */
public enum Unit {
    PER_SECOND("/s"),
    NANOSECONDS(" ns"),
    MICROSECONDS(" µs"),
    MILLISECONDS(" ms"),
    SECONDS(" s"),
    COUNT(""),
    BYTES(" B"),
    MEGABYTES(" MB");

    private final String suffix;

    Unit(String suffix) {
        this.suffix = suffix;
    }

    /** Returns how many times better {@code ours} is than {@code theirs}. */
    double advantage(double ours, double theirs) {
        return this == PER_SECOND ? ours / theirs : theirs / ours;
    }

    static BigDecimal round(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
    }

    /** Returns the value to three digits, with the unit. */
    public String format(double value) {
        BigDecimal rounded = round(value);
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded) + suffix;
    }
}
