package dev.tsubu.drip;

/**
 * What {@link Drip#compact} did.
 *
 * @param dropped how many entries it dropped
 * @param kept how many of the entries that it looked at it kept
 * @param horizon the {@linkplain Drip#horizon() horizon} afterwards
 */
public record CompactionResult(long dropped, long kept, long horizon) {}
