/** The commands on tables, with their arguments. */
@NullMarked
package dev.tsubu.cli.command;

import org.jspecify.annotations.NullMarked;
