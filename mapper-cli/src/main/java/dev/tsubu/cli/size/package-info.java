/** Counts where a table's bytes go. */
@NullMarked
package dev.tsubu.cli.size;

import org.jspecify.annotations.NullMarked;
