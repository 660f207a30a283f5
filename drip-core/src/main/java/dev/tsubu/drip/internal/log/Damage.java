package dev.tsubu.drip.internal.log;

/**
 * A range of bytes that does not hold what it should.
 *
 * @param file the file's name in its directory
 * @param from the offset of the first byte
 * @param to the offset after the last byte; equal to {@code from} where the size is not known
 * @param why what is wrong there
 */
public record Damage(String file, long from, long to, String why) {}
