package dev.tsubu.internal.row;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.Arrays;

/**
 * What reserves the key of a row that is not there yet, so that the write that follows can be cancelled. Every call
 * treats it as absent.
 */
public final class Placeholder {
    // {-4: true, -2: stamp}. The mark comes first, so that a read tells a placeholder from a row without decoding.
    private static final byte[] START = {(byte) 0x82, (byte) 0xfc, (byte) 0xc3};
    private static final Duration LIFE = Duration.ofSeconds(60);

    /** How much of a value's start {@link #is} needs. */
    public static final int TELLING_BYTES = START.length + 1;

    private Placeholder() {}

    public static boolean is(byte[] value) {
        return value.length > START.length && Arrays.equals(value, 0, START.length, START, 0, START.length);
    }

    /** Returns what every placeholder starts with, and no row. */
    public static byte[] start() {
        return START.clone();
    }

    /** Returns the value of a new placeholder, unlike that of any other. */
    public static byte[] create() {
        return RawValue.written(out -> {
                    out.writeRaw(START);
                    out.writeLong(Envelope.STAMP.id());
                    out.writeLong(Envelope.random());
                })
                .bytes();
    }

    /** Returns the put of a new placeholder, which outlives a call with that timeout but not by long. */
    public static Write put(RowKey<?> key, Duration timeout) {
        return Write.put(key.bytes(), create()).expiringIn(LIFE.plus(timeout));
    }
}
