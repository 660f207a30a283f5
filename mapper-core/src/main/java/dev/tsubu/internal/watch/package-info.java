/** What the module of the near cache needs of a table. It is not for applications, and changes without notice. */
@NullMarked
package dev.tsubu.internal.watch;

import org.jspecify.annotations.NullMarked;
