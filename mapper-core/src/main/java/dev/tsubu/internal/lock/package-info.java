/** The schema lock: its file, and the rules for changing a model. Not API. */
@NullMarked
package dev.tsubu.internal.lock;

import org.jspecify.annotations.NullMarked;
