/** The program behind {@code scripts/demo}: it catalogues a directory tree into a table. */
@NullMarked
package dev.tsubu.examples.catalogue;

import org.jspecify.annotations.NullMarked;
