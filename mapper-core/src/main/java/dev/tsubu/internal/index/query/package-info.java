/** Finders, which read an index and check each hit against its row. Not API. */
@NullMarked
package dev.tsubu.internal.index.query;

import org.jspecify.annotations.NullMarked;
