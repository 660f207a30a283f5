/** What the processor knows of a model, as immutable records. Not API. */
@NullMarked
package dev.tsubu.processor.internal.model;

import org.jspecify.annotations.NullMarked;
