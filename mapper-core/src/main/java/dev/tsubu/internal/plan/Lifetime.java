package dev.tsubu.internal.plan;

import dev.tsubu.spi.Write;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a row that is being written will live: for {@code ttl}, as long as it would have, or for ever. */
public record Lifetime(@Nullable Duration ttl, boolean unchanged) {
    public static final Lifetime UNCHANGED = new Lifetime(null, true);
    static final Lifetime FOR_EVER = new Lifetime(null, false);

    boolean isOver() {
        return ttl != null && (ttl.isNegative() || ttl.isZero());
    }

    Write applyTo(Write put) {
        return unchanged ? put.keepingExpiry() : ttl == null ? put : put.expiringIn(ttl);
    }
}
