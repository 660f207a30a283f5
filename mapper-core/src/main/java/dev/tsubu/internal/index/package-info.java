/** The list of a table's indexes, and the steps of the index protocol that writers, queries and maintenance share. Not API. */
@NullMarked
package dev.tsubu.internal.index;

import org.jspecify.annotations.NullMarked;
