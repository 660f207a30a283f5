/** Drip on Redis Streams, in the format that docs/drip-redis.md describes. Not API. */
@NullMarked
package dev.tsubu.drip.redis.internal;

import org.jspecify.annotations.NullMarked;
