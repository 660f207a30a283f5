/** Stored rows, as bytes. Not API. */
@NullMarked
package dev.tsubu.internal.row;

import org.jspecify.annotations.NullMarked;
