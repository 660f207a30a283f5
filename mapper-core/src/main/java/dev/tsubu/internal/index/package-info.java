/** Unique and ordered indexes, built from single-key atomic operations. Not API. */
@NullMarked
package dev.tsubu.internal.index;

import org.jspecify.annotations.NullMarked;
