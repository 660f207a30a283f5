package dev.tsubu.drip.internal.spi;

import java.util.List;

/**
 * What one round trip brings of an answer.
 *
 * @param items the items
 * @param more whether it ended at the most that a page holds, so that asking on may bring more; never if it is empty
 */
public record Page<T>(List<T> items, boolean more) {}
