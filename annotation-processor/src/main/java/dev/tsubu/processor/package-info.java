/** The annotation processor, which the compiler finds by itself. */
@NullMarked
package dev.tsubu.processor;

import org.jspecify.annotations.NullMarked;
