/** Applies a change to stored values, keeping what only a newer schema knows. Not API. */
@NullMarked
package dev.tsubu.internal.row.merge;

import org.jspecify.annotations.NullMarked;
