package dev.tsubu.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates one model's rows and keys. Generated code implements it, and applications reach it through a {@link
 * dev.tsubu.Schema}. An implementation is thread-safe.
 *
 * @param <K> the key
 * @param <R> the row
 */
public interface Codec<K, R> {
    /** Returns the row as one MessagePack map. A version is its last entry, under the key -1. */
    byte[] encode(R row);

    /**
     * Reads one whole map from {@code in}. The schema turns whatever this throws into a {@link
     * dev.tsubu.CorruptRowException}.
     *
     * @param key the source of the key columns that the map lacks, if the caller knows it
     */
    R decode(@Nullable K key, RowReader in);

    /**
     * Returns the row's key.
     *
     * @throws IllegalArgumentException if a key column is null
     */
    K keyOf(R row);

    /**
     * Returns the unescaped text of each part of a key: text as it is, integers in decimal, an enum constant as its stored id or name, and any other value as its standard text.
     *
     * @throws IllegalArgumentException if a part is null
     */
    List<String> keyParts(K key);

    /**
     * Reverses {@link #keyParts}.
     *
     * @throws IllegalArgumentException if no key has exactly these parts
     */
    K parseKey(List<String> parts);

    /**
     * Returns one value of a column as MessagePack, after any converter.
     *
     * @param column the name of a column that is a key, is indexed or sorts an index; for a field of an embedded
     *     type, the names on the way to it, joined by dots
     * @param value a value of the column's Java type, boxed and taken out of any {@code Optional}; for a collection,
     *     one element
     * @throws IllegalArgumentException if there is no such column
     */
    byte[] encodeColumn(String column, Object value);

    /** Returns the version that {@link #decode} gives a row that has this one. It differs only in a field too small for it. */
    default long versionAsRead(long stored) {
        return stored;
    }
}
