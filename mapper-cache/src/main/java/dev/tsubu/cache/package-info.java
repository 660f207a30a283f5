/** The {@link dev.tsubu.cache.NearCache}, which keeps a table's rows in the process. */
@NullMarked
package dev.tsubu.cache;

import org.jspecify.annotations.NullMarked;
