/**
 * Not for use outside this module.
 *
 * <p>A command goes from {@code RedisDriver} to {@code Router}, which asks a {@code Topology} for the {@code Node},
 * whose {@code Lane} puts it in a {@code Flight} on a {@code Connection}.
 *
 * <p>Jedis reads and writes the protocol and hashes the slots. Its clients and sockets are not used: they resend writes,
 * cannot bound a blocked write, and lose the connection when a virtual thread is interrupted.
 */
@NullMarked
package dev.tsubu.redis.internal;

import org.jspecify.annotations.NullMarked;
