package dev.tsubu.internal.index.definition;

import java.math.BigDecimal;

/** A number as {@code signum × 0.digits × 10^exponent} with no trailing zero, so that 1.5 and 1.50 are one value. */
record Decimal(int signum, String digits, long exponent) {
    static Decimal of(BigDecimal number) {
        if (number.signum() == 0) {
            return new Decimal(0, "0", 0);
        }
        // stripTrailingZeros() would divide once for each zero.
        String digits = number.unscaledValue().abs().toString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        return new Decimal(number.signum(), digits.substring(0, end), digits.length() - (long) number.scale());
    }

    @Override
    public String toString() {
        return (signum < 0 ? "-0." : "0.") + digits + "e" + exponent;
    }
}
