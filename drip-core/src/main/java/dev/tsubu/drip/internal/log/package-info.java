/** The file log behind {@code drip:} URIs. Its bytes and crash assumptions are in docs/drip-format.md. */
@NullMarked
package dev.tsubu.drip.internal.log;

import org.jspecify.annotations.NullMarked;
