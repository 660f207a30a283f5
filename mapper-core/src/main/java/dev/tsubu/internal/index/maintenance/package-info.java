/** Builds, repairs, sweeps and erases indexes, and removes their dead entries in the background. Not API. */
@NullMarked
package dev.tsubu.internal.index.maintenance;

import org.jspecify.annotations.NullMarked;
