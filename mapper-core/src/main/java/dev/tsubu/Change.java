package dev.tsubu;

import org.jspecify.annotations.Nullable;

/**
 * One write to a table on Drip.
 *
 * @param position its place among all writes, to resume {@link Table#changes} from
 * @param key the row's key
 * @param row the row as written, or null if it was deleted or found expired
 */
public record Change<K, R>(long position, K key, @Nullable R row) {}
