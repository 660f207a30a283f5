/** A run's surroundings: its streams, its messages and its exit code. */
@NullMarked
package dev.tsubu.cli.console;

import org.jspecify.annotations.NullMarked;
