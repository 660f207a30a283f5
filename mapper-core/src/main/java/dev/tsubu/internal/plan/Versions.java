package dev.tsubu.internal.plan;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A schema's {@code @Version}, and the versions that other schemas have stored. */
final class Versions {
    /** The version of a row that has never been stored. */
    static final long NEW = 0;

    private final boolean declared;

    Versions(ModelDescriptor model) {
        this.declared = model.versioned();
    }

    boolean declared() {
        return declared;
    }

    /** Returns the version in a row as a versioned schema encodes it. */
    static long of(byte[] encoded) {
        return Objects.requireNonNullElse(Envelope.of(RawMap.parse(encoded)).version(), NEW);
    }

    /** Returns whether a function's result has a version of its own. Raising the given one by hand is harmless. */
    boolean isStale(byte @Nullable [] given, byte[] returned) {
        if (!declared) {
            return false;
        }
        long current = given == null ? NEW : of(given);
        long version = of(returned);
        return version != NEW && version != current && version != current + 1;
    }

    /** Returns a new row's version: random, so that a row that is created again is not mistaken for the old one. */
    @Nullable
    Long first() {
        return declared ? ThreadLocalRandom.current().nextLong(2, 1L << 31) : null;
    }

    /** Returns the version after a change. A stored one rises also if this schema has none, or its readers would miss it. */
    @Nullable
    Long next(StoredRow<?, ?> stored) {
        return declared || stored.envelopeIfReadable().version() != null ? stored.version() + 1 : null;
    }
}
