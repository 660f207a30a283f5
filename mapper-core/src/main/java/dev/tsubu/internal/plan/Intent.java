package dev.tsubu.internal.plan;

import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.spi.Item;
import org.jspecify.annotations.Nullable;

/**
 * What a call wants done to one key, and what it knows of that key so far. Immutable.
 *
 * @param read what a read found; null if it found nothing, or if there was none
 * @param retries whether it is tried again after it has lost a race
 * @param blindIfAbsent whether it writes with no condition if a read finds nothing
 */
public record Intent<K, R>(
        RowKey<K> key,
        Edit<K, R> edit,
        Basis basis,
        @Nullable Item read,
        boolean retries,
        boolean blindIfAbsent) {

    /** Decides what a key should hold. It runs once for each attempt. */
    @FunctionalInterface
    public interface Edit<K, R> {
        Draft apply(@Nullable StoredRow<K, R> stored);
    }

    /** What an attempt knows of the key. */
    public enum Basis {
        /** Nothing, and it needs to know nothing unless the table has indexes. */
        BLIND,
        /** It guesses that the key is absent, which saves a read. */
        GUESSED_ABSENT,
        /** The key must be read first. */
        UNREAD,
        /** The key has been read. */
        READ
    }

    /** A write that does not depend on what is stored. */
    public static <K, R> Intent<K, R> blind(RowKey<K> key, Edit<K, R> edit) {
        return new Intent<>(key, edit, Basis.BLIND, null, true, false);
    }

    /** A write that reads the key only if it turns out to be taken. */
    public static <K, R> Intent<K, R> expectingAbsent(RowKey<K> key, Edit<K, R> edit) {
        return new Intent<>(key, edit, Basis.GUESSED_ABSENT, null, true, false);
    }

    /** A read-modify-write. */
    public static <K, R> Intent<K, R> reading(RowKey<K> key, Edit<K, R> edit) {
        return new Intent<>(key, edit, Basis.UNREAD, null, true, false);
    }

    /** A read-modify-write whose first read has been made. */
    public static <K, R> Intent<K, R> basedOn(RowKey<K> key, Item read, Edit<K, R> edit) {
        return new Intent<>(key, edit, Basis.READ, read, true, false);
    }

    /** A write that is given up if the key no longer holds what was read. */
    public static <K, R> Intent<K, R> onlyOver(RowKey<K> key, Item read, Edit<K, R> edit) {
        return new Intent<>(key, edit, Basis.READ, read, false, false);
    }

    /** Returns whether the key must be read before this can be planned. */
    public boolean needsRead(boolean tableHasIndexes) {
        return basis == Basis.UNREAD || (basis == Basis.BLIND && tableHasIndexes);
    }

    /** Returns this intent for a store that has compare-and-set but cannot insert. */
    public Intent<K, R> withoutInsert() {
        return new Intent<>(key, edit, basis, read, retries, true);
    }

    /** Returns this intent after a read of its key. */
    public Intent<K, R> afterReading(@Nullable Item found) {
        return new Intent<>(
                key, edit, found == null && blindIfAbsent ? Basis.BLIND : Basis.READ, found, retries, blindIfAbsent);
    }

    /** Returns this intent for another attempt, which starts with a read. */
    public Intent<K, R> again() {
        return new Intent<>(key, edit, Basis.UNREAD, null, retries, blindIfAbsent);
    }
}
