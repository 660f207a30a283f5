/** What a read-through cache does. Not API. */
@NullMarked
package dev.tsubu.internal.cache;

import org.jspecify.annotations.NullMarked;
