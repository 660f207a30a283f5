/** The {@code tsubu} command. Its interface is its command line. */
@NullMarked
package dev.tsubu.cli;

import org.jspecify.annotations.NullMarked;
