/** Optimistic transactions: what a function has read and written, and the loop that commits it. Not API. */
@NullMarked
package dev.tsubu.internal.transaction;

import org.jspecify.annotations.NullMarked;
