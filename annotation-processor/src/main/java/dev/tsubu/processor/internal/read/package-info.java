/** Reads the compiler's elements into a model. Not API. */
@NullMarked
package dev.tsubu.processor.internal.read;

import org.jspecify.annotations.NullMarked;
