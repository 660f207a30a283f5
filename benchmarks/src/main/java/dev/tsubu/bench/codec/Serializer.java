package dev.tsubu.bench.codec;

import java.util.function.Function;

/** Turns a record into a {@code byte[]} and back. For one thread. */
record Serializer<R>(Function<R, byte[]> encode, Function<byte[], R> decode) {}
