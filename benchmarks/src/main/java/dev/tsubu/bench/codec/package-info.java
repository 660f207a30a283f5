/** The generated codecs beside other serializers. */
@NullMarked
package dev.tsubu.bench.codec;

import org.jspecify.annotations.NullMarked;
