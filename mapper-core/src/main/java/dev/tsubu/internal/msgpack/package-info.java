/** MessagePack values and maps that stay encoded. Not API. */
@NullMarked
package dev.tsubu.internal.msgpack;

import org.jspecify.annotations.NullMarked;
