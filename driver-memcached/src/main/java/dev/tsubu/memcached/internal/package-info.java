/** The driver of {@code memcached://}, {@code tyrant://} and {@code kumofs://}. Not for use outside this module. */
@NullMarked
package dev.tsubu.memcached.internal;

import org.jspecify.annotations.NullMarked;
