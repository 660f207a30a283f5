/**
 * The Redis client of Tsubu's own modules. It is not for applications, and changes without notice.
 *
 * <p>{@code RedisClient} takes a {@code Command} and decides whether to send it again. Its {@code Topology} picks the
 * {@code Node}, whose {@code ConnectionPool} puts the command in a {@code Pipeline} on a {@code Connection}.
 *
 * <p>The application chooses the version of Jedis, so only what is the same from 5.2 to 8 may be used: its two buffered
 * streams, the exception that they throw, and the hash of slots.
 */
@NullMarked
package dev.tsubu.redis.client.internal;

import org.jspecify.annotations.NullMarked;
