/** Declares how records and classes are stored. The annotation processor reads these at build time. */
@NullMarked
package dev.tsubu.annotations;

import org.jspecify.annotations.NullMarked;
