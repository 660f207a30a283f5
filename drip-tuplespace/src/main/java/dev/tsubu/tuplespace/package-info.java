/** A persistent tuple space on any Drip, whose takers lease what they take. Start at {@link TupleSpace}. */
@NullMarked
package dev.tsubu.tuplespace;

import org.jspecify.annotations.NullMarked;
