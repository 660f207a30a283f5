/** The compare-and-set loop behind every write, and the versions and expiry that it applies. Not API. */
@NullMarked
package dev.tsubu.internal.write;

import org.jspecify.annotations.NullMarked;
