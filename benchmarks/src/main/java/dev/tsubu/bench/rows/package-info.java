/** The rows that every contender is given. */
@NullMarked
package dev.tsubu.bench.rows;

import org.jspecify.annotations.NullMarked;
