package dev.tsubu.tuplespace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple as its newest known entry left it.
 *
 * @param tag the tuple's own tag
 * @param key the key of that entry, which is the condition of the next
 * @param fields never changed
 */
record LiveTuple(String tag, long key, List<@Nullable Object> fields) {}
