/** Large tables beside small ones. */
@NullMarked
package dev.tsubu.bench.scale;

import org.jspecify.annotations.NullMarked;
