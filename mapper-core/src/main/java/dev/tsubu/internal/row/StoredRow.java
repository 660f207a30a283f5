package dev.tsubu.internal.row;

import dev.tsubu.CorruptRowException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.spi.DerivedVersion;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.RowReader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A row as one read found it, taken apart only as far as it is asked. For one thread. */
public final class StoredRow<K, R> {
    private final Rows<K, R> rows;
    private final RowKey<K> key;
    private final Item item;
    private byte @Nullable [] bytes;
    private @Nullable RawMap map;

    StoredRow(Rows<K, R> rows, RowKey<K> key, Item item) {
        this.rows = rows;
        this.key = key;
        this.item = item;
    }

    public RowKey<K> key() {
        return key;
    }

    public Item item() {
        return item;
    }

    /** Returns the row in the native format. */
    public byte[] bytes() {
        if (bytes == null) {
            bytes = reading(() -> rows.format().toNative(item));
        }
        return bytes;
    }

    public R decode() {
        return rows.decode(key, bytes());
    }

    /** Returns the row's entries, which the caller must not change. */
    public RawMap map() {
        if (map == null) {
            byte[] row = bytes();
            map = reading(() -> RawMap.parse(row));
        }
        return map;
    }

    public Envelope envelope() {
        RawMap entries = map();
        return reading(() -> Envelope.of(entries));
    }

    /** Returns the version that a schema with a {@code @Version} reads: the stored one, else a derived one. */
    public long version() {
        Long stored = envelope().version();
        return rows.codec().versionAsRead(stored == null ? DerivedVersion.of(new RowReader(bytes())) : stored);
    }

    /** Returns the envelope for a write that replaces the whole row, and so may replace a corrupt one. */
    public Envelope envelopeIfReadable() {
        try {
            return envelope();
        } catch (CorruptRowException corrupt) {
            return Envelope.EMPTY;
        }
    }

    /** Returns the envelope for a write that is based on this row, or refuses one that it could spoil. */
    public Envelope envelopeToRewrite() {
        if (Envelope.hasUnknownKey(map())) {
            throw new SchemaMismatchException(
                    "Cannot update a row of table '" + rows.model().name()
                            + "': it has a negative map key that only a newer Tsubu knows. No row was changed",
                    key.subject(),
                    null);
        }
        return envelope();
    }

    /** Runs a step that reads this row's bytes, and adds the table and the key to its failure. */
    public <T extends @Nullable Object> T reading(Supplier<T> step) {
        try {
            return step.get();
        } catch (CorruptRowException e) {
            if (e.key().isPresent()) {
                throw e;
            }
            throw new CorruptRowException(
                    "Cannot read a row of table '" + rows.model().name() + "': " + e.getMessage(), key.subject(), e);
        }
    }
}
