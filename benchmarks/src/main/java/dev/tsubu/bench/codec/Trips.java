package dev.tsubu.bench.codec;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.Samples;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The sample rows of one shape, with one contender's way to bytes and back. */
final class Trips<R> {
    private final List<R> rows;
    private final Function<R, byte[]> encode;
    private final Decode<R> decode;

    interface Decode<R> {
        R apply(int n, byte[] bytes);
    }

    Trips(IntFunction<R> sample, Function<R, byte[]> encode, Decode<R> decode) {
        this.rows = Samples.first(Samples.COUNT, sample);
        this.encode = encode;
        this.decode = decode;
        for (int n = 0; n < Samples.COUNT; n++) {
            Bench.check(rows.get(n).equals(decode(n, encode(n))), "a row came back changed");
        }
    }

    byte[] encode(int n) {
        return encode.apply(rows.get(n));
    }

    R decode(int n, byte[] bytes) {
        return decode.apply(n, bytes);
    }

    double meanBytes() {
        return IntStream.range(0, Samples.COUNT)
                .map(n -> encode(n).length)
                .average()
                .orElseThrow();
    }
}
