/** What applications call: the mapper, its tables and their exceptions. */
@NullMarked
package dev.tsubu;

import org.jspecify.annotations.NullMarked;
