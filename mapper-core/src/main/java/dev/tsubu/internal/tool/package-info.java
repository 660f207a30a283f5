/** Tables without generated code, for the {@code tsubu} command. Not API. */
@NullMarked
package dev.tsubu.internal.tool;

import org.jspecify.annotations.NullMarked;
