/** Applies planned changes to the store, and tries again those that lost a race. Not API. */
@NullMarked
package dev.tsubu.internal.commit;

import org.jspecify.annotations.NullMarked;
