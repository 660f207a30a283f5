/** Drip's file log: beside RocksDB, and at scale. */
@NullMarked
package dev.tsubu.bench.drip;

import org.jspecify.annotations.NullMarked;
