/** Counts that many writers add to. Not API. */
@NullMarked
package dev.tsubu.internal.counter;

import org.jspecify.annotations.NullMarked;
