/** Work that is decided by its round trips, measured across a network of 1 ms. */
@NullMarked
package dev.tsubu.bench.network;

import org.jspecify.annotations.NullMarked;
