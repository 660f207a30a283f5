package dev.tsubu.internal.codec;

/** The stated limits on a stored row. */
public final class RowLimits {
    public static final int MAX_BYTES = 16 << 20;

    /** Maps and arrays inside one another, the row's own map included. */
    public static final int MAX_DEPTH = 64;

    /** The text of a big number, which the JDK parses in quadratic time. */
    public static final int MAX_NUMBER_CHARS = 10_000;

    private RowLimits() {}
}
