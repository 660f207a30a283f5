package dev.tsubu.bench.drip;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/** The entries of the file log's benchmarks: 100 bytes that start with their number, and one tag each. */
final class Entries {
    private static final byte[] NOISE = new byte[100];

    static {
        new SplittableRandom(1).nextBytes(NOISE);
    }

    private Entries() {}

    static byte[] value(int number) {
        return ByteBuffer.wrap(NOISE.clone()).putInt(number).array();
    }

    static int number(byte[] value) {
        return ByteBuffer.wrap(value).getInt();
    }

    /** Takes the tags in turn, in an order that is not that of their names. */
    static String tag(int number, int tags) {
        return "user:" + number * 1_000_003L % tags;
    }

    /** Returns the number below {@code bound} that call {@code n} reads: the same for each contender, in no order. */
    static int scattered(int n, int bound) {
        return new SplittableRandom(n).nextInt(bound);
    }
}
