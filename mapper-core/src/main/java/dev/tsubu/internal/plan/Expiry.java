package dev.tsubu.internal.plan;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.Item;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A schema's {@code @Ttl} and {@code @ExpiresAt}. */
final class Expiry {
    private final @Nullable Duration ttl;
    private final @Nullable StoredKey column;
    private final Clock clock;
    private final boolean storeCanKeep;

    Expiry(ModelDescriptor model, Clock clock, boolean storeCanKeepExpiry) {
        this.ttl = model.ttl();
        this.column = model.expiresAt();
        this.clock = clock;
        this.storeCanKeep = storeCanKeepExpiry;
    }

    /** Returns the lifetime of a row that replaces whatever is stored. */
    Lifetime ofNew(byte[] row) {
        Instant end = column == null ? null : RawMap.parse(row).instant(column);
        if (end == null) {
            return ttl == null ? Lifetime.FOR_EVER : new Lifetime(ttl, false);
        }
        Instant now = clock.instant();
        // Duration.between would get there too, but by way of an exception when the times are centuries apart.
        Duration left = Duration.ofSeconds(end.getEpochSecond() - now.getEpochSecond(), end.getNano() - now.getNano());
        return new Lifetime(ttl != null && ttl.compareTo(left) < 0 ? ttl : left, false);
    }

    /** Returns the lifetime of a changed row. An expiry that this schema does not declare is a newer one's, and stays. */
    Lifetime ofChanged(Item stored, byte[] row) {
        boolean canKeep = storeCanKeep || stored.expiresAt() != null;
        return ttl == null && column == null && canKeep ? Lifetime.UNCHANGED : ofNew(row);
    }

    /** Returns whether {@code row} has an earlier {@code @ExpiresAt} than the stored row that it replaces. */
    static boolean isBroughtForward(ModelDescriptor model, StoredRow<?, ?> stored, byte[] row) {
        StoredKey column = model.expiresAt();
        if (column == null) {
            return false;
        }
        Instant end = RawMap.parse(row).instant(column);
        try {
            Instant storedEnd = stored.map().instant(column);
            return end != null && (storedEnd == null || end.isBefore(storedEnd));
        } catch (CorruptRowException unreadable) {
            // A put may replace a corrupt row.
            return true;
        }
    }
}
