/** What a schema stores, apart from its Java types. Not API. */
@NullMarked
package dev.tsubu.internal.schema;

import org.jspecify.annotations.NullMarked;
