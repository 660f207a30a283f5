/** Reads and writes many rows, and checks all of them before it writes any. */
@NullMarked
package dev.tsubu.cli.transfer;

import org.jspecify.annotations.NullMarked;
