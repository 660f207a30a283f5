package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.drip.Entry;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one of this driver's entries says of a key, for the {@code tsubu} command to show.
 *
 * @param value null if the key was deleted
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
public record RowEntry(
        String key, byte @Nullable [] value, @Nullable Instant expires) {
    /** Returns null for any other entry. */
    public static @Nullable RowEntry of(Entry entry) {
        if (!Layout.isOfKey(entry)) {
            return null;
        }
        long expiresAt = Layout.expiresAt(entry);
        try {
            return new RowEntry(
                    new String(Layout.key(entry.tags().get(0)), UTF_8),
                    Layout.isTombstone(entry) ? null : Layout.row(entry),
                    expiresAt == Layout.NEVER ? null : Instant.ofEpochMilli(expiresAt));
        } catch (CorruptRowException otherLayout) {
            return null;
        }
    }
}
