/** Writes the source of a table for a model that has no mistakes. Not API. */
@NullMarked
package dev.tsubu.processor.internal.emit;

import org.jspecify.annotations.NullMarked;
