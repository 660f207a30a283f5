/** What the row reader, the row writer and schemas share. Not API. */
@NullMarked
package dev.tsubu.internal.codec;

import org.jspecify.annotations.NullMarked;
