/** What an index is, and which entries a row has in it. No I/O. Not API. */
@NullMarked
package dev.tsubu.internal.index.definition;

import org.jspecify.annotations.NullMarked;
