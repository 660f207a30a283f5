/** The driver for Redis and Valkey, which {@code Mapper.open} finds by the scheme of its URI. */
@NullMarked
package dev.tsubu.redis;

import org.jspecify.annotations.NullMarked;
