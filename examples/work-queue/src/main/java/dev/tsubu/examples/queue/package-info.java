/** A work queue on a tuple space, with its workers in processes of their own. */
@NullMarked
package dev.tsubu.examples.queue;

import org.jspecify.annotations.NullMarked;
