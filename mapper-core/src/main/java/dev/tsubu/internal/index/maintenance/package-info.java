/** Builds, repairs, sweeps and erases indexes. Not API. */
@NullMarked
package dev.tsubu.internal.index.maintenance;

import org.jspecify.annotations.NullMarked;
