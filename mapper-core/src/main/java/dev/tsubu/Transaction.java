package dev.tsubu;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Reads and writes that take effect together, in {@link Mapper#inTransaction}. It sees its own writes, and nobody else
 * does until it has committed. Versions, expiry and unknown columns are kept as by {@link Table#update}.
 *
 * <p>Every method throws {@link IllegalStateException} on another thread or after the function has ended, {@link
 * IllegalArgumentException} for a table of another mapper, and {@link LimitExceededException} once the rows that were
 * read or written are over 1,000 or 16 MiB. A transaction that has met its limit stores nothing.
 */
public interface Transaction {
    /** Returns the row, or empty if there is none. Either must still be so at the commit. */
    <K, R> Optional<R> get(Table<K, R> table, K key);

    /** Does {@link #get} for each key in one round trip. Returns the rows in that order, without the absent ones. */
    <K, R> Map<K, R> getAll(Table<K, R> table, Collection<? extends K> keys);

    /**
     * Stores a new row.
     *
     * @throws DuplicateKeyException if the key is present. The first run of the function takes an unread key for absent,
     *     and the function runs again if it was not
     */
    <K, R> void insert(Table<K, R> table, R row);

    /**
     * Stores a row, new or not.
     *
     * @throws ConflictException if the row's version is not the current one; 0 stands for an absent row
     */
    <K, R> void put(Table<K, R> table, R row);

    /**
     * Changes a row, as {@link Table#update} does.
     *
     * @return the row as it will be stored, or empty if there is none
     */
    <K, R> Optional<R> update(Table<K, R> table, K key, UnaryOperator<R> change);

    /** Deletes a row, and returns whether there was one. */
    <K, R> boolean delete(Table<K, R> table, K key);
}
