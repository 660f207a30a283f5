/** Finds and words the mistakes in a model. Not API. */
@NullMarked
package dev.tsubu.processor.internal.check;

import org.jspecify.annotations.NullMarked;
