/** Removes what belonged to deleted articles. */
@NullMarked
package dev.tsubu.examples.web.cleanup;

import org.jspecify.annotations.NullMarked;
