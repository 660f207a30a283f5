/** The driver of {@code memcached://}, {@code tyrant://} and {@code kumofs://}. Applications call nothing here. */
@NullMarked
package dev.tsubu.memcached;

import org.jspecify.annotations.NullMarked;
