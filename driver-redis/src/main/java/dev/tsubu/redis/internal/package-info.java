/** Says the driver SPI in Redis commands, which the Redis client sends. Not for use outside this module. */
@NullMarked
package dev.tsubu.redis.internal;

import org.jspecify.annotations.NullMarked;
