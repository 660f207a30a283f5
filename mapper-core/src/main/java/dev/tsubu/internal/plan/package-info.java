/** Decides a write, with no I/O: a call's intent and the row that was read give an immutable change. Not API. */
@NullMarked
package dev.tsubu.internal.plan;

import org.jspecify.annotations.NullMarked;
