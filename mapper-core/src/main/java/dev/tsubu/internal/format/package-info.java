/** How keys and rows are laid out in a store. Not API. */
@NullMarked
package dev.tsubu.internal.format;

import org.jspecify.annotations.NullMarked;
