/** A stream that does not forget: start at {@link dev.tsubu.drip.Drip}. */
@NullMarked
package dev.tsubu.drip;

import org.jspecify.annotations.NullMarked;
