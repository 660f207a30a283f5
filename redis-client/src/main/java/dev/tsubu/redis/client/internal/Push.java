package dev.tsubu.redis.client.internal;

import java.util.List;

/**
 * What a server sends unasked, in protocol 3.
 *
 * @param items its kind, such as {@code invalidate}, and then its content
 */
record Push(List<?> items) {}
