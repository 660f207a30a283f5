/** Tables beside the raw clients of Redis and memcached. */
@NullMarked
package dev.tsubu.bench.store;

import org.jspecify.annotations.NullMarked;
