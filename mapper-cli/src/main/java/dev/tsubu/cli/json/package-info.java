/** Rows as JSON, which gives the same bytes back. */
@NullMarked
package dev.tsubu.cli.json;

import org.jspecify.annotations.NullMarked;
