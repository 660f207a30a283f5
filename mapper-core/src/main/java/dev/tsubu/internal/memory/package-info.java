/** The driver behind {@code memory:}. Not API. */
@NullMarked
package dev.tsubu.internal.memory;

import org.jspecify.annotations.NullMarked;
