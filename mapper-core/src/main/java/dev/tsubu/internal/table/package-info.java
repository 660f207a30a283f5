/** What the methods of a table do. Not API. */
@NullMarked
package dev.tsubu.internal.table;

import org.jspecify.annotations.NullMarked;
