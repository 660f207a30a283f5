/** Calls to a driver, with their deadlines and their messages. Not API. */
@NullMarked
package dev.tsubu.internal.store;

import org.jspecify.annotations.NullMarked;
