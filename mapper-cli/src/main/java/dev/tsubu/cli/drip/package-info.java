/** The commands under {@code tsubu drip}. */
@NullMarked
package dev.tsubu.cli.drip;

import org.jspecify.annotations.NullMarked;
