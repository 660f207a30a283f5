/** Drip: its file log beside RocksDB and at scale, its server, and the tuple space. */
@NullMarked
package dev.tsubu.bench.drip;

import org.jspecify.annotations.NullMarked;
