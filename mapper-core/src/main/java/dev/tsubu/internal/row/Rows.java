package dev.tsubu.internal.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Schema;
import dev.tsubu.internal.codec.RowDecoding;
import dev.tsubu.internal.format.Format;
import dev.tsubu.internal.format.KeyText;
import dev.tsubu.internal.format.RowFormat;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.Write;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One schema in one namespace: where its rows are, and what their bytes mean. It does no I/O. */
public final class Rows<K, R> {
    public static final int MAX_KEY_BYTES = 4096;

    private final Schema<K, R> schema;
    private final Codec<K, R> codec;
    private final ModelDescriptor model;
    private final RowFormat format;
    private final String name;
    private final byte[] prefix;
    private final boolean nativeFormat;
    private final @Nullable Clock expiryClock;
    private volatile boolean metUnknown;
    private volatile boolean keysAreStable;

    /**
     * Creates the rows of one schema.
     *
     * @param expiryClock the clock by which to check each row's {@code @ExpiresAt}, or null if the store is punctual
     */
    public Rows(
            Schema<K, R> schema,
            Codec<K, R> codec,
            ModelDescriptor model,
            String namespace,
            Format format,
            @Nullable Clock expiryClock) {
        this.expiryClock = expiryClock;
        this.schema = schema;
        this.codec = codec;
        this.model = model;
        this.format = format.forModel(model);
        this.nativeFormat = format.isNative();
        this.name = namespace.concat(model.name());
        this.prefix = name.concat(":").getBytes(UTF_8);
    }

    public ModelDescriptor model() {
        return model;
    }

    public Codec<K, R> codec() {
        return codec;
    }

    /** Returns whether the schema declares a {@code @Ttl} or an {@code @ExpiresAt}. */
    public boolean expire() {
        return model.ttl() != null || model.expiresAt() != null;
    }

    public RowFormat format() {
        return format;
    }

    /** Returns what the key of every row starts with. */
    public byte[] prefix() {
        return prefix;
    }

    /** Returns one of the mapper's own keys for this table, which no row's key can equal. */
    public byte[] ownKey(String suffix) {
        return (name + "#" + suffix).getBytes(UTF_8);
    }

    /** Returns where a user's key is stored, or refuses it. */
    public RowKey<K> keyOf(K key) {
        List<String> parts = codec.keyParts(Objects.requireNonNull(key, "key"));
        if (!keysAreStable) {
            requireStable(parts, codec.keyParts(key));
        }
        for (String part : parts) {
            if (part.length() > MAX_KEY_BYTES) {
                throw keyTooLong(key);
            }
            if (!KeyText.isWellFormed(part)) {
                throw new IllegalArgumentException(
                        "A key of table '" + model.name() + "' holds an unpaired surrogate, which UTF-8 cannot store");
            }
        }
        RowKey<K> rowKey = rowKey(key, format.joinKey(parts));
        if (rowKey.bytes().length > MAX_KEY_BYTES) {
            throw keyTooLong(key);
        }
        return rowKey;
    }

    // Only the first key is checked, so that a get pays nothing.
    private void requireStable(List<String> parts, List<String> again) {
        // A table that the command opens without a schema takes more parts than it has key columns.
        for (int i = 0; i < Math.min(parts.size(), model.keyColumns().size()); i++) {
            StableEncoding.require(model, model.keyColumns().get(i).name(), parts.get(i), again.get(i));
        }
        keysAreStable = true;
    }

    /** Returns the distinct keys, in order. */
    public List<RowKey<K>> keysOf(Collection<? extends K> keys) {
        List<RowKey<K>> distinct = new ArrayList<>(keys.size());
        for (K key : new LinkedHashSet<>(keys)) {
            distinct.add(keyOf(key));
        }
        return distinct;
    }

    public RowKey<K> keyOfRow(R row) {
        return keyOf(codec.keyOf(Objects.requireNonNull(row, "row")));
    }

    /** Returns the key whose text an index entry names. */
    public RowKey<K> keyAt(String text) {
        try {
            return rowKey(codec.parseKey(format.splitKey(text)), text);
        } catch (IllegalArgumentException notOfThisSchema) {
            return rowKey(null, text);
        }
    }

    /** Returns a key that the store gave, and that starts with {@link #prefix()}. */
    public RowKey<K> keyAt(byte[] whole) {
        RowKey<K> key = keyAt(new String(whole, prefix.length, whole.length - prefix.length, UTF_8));
        return Arrays.equals(key.bytes(), whole) ? key : new RowKey<>(null, key.text(), whole);
    }

    public byte[] encode(R row) {
        return schema.encode(row);
    }

    /** Encodes a row that is to be written, or refuses one whose indexes could not find it again. */
    public byte[] encodeToStore(R row) {
        byte[] encoded = encode(row);
        if (!model.indexes().isEmpty()) {
            StableEncoding.requireIndexed(model, encoded, encode(row));
        }
        return encoded;
    }

    /** Returns whether a row has been decoded that held a newer release's column, constant, subtype or version. */
    public boolean metUnknown() {
        return metUnknown;
    }

    /** Returns the plain put that stores a native row, in place of {@code base} if it is an update of that. */
    public Write toPut(RowKey<K> key, byte[] row, @Nullable Item base) {
        K userKey = key.key();
        if (!nativeFormat && userKey != null) {
            format.requireWritableKey(codec.keyParts(userKey));
        }
        return format.toPut(key.bytes(), row, base);
    }

    /** Returns the row that a read found, or null if it found nothing, a placeholder or an expired row. */
    public @Nullable StoredRow<K, R> found(RowKey<K> key, @Nullable Item item) {
        if (item == null || Placeholder.is(item.value())) {
            return null;
        }
        StoredRow<K, R> row = new StoredRow<>(this, key, item);
        return hasExpired(row) ? null : row;
    }

    private boolean hasExpired(StoredRow<K, R> row) {
        StoredKey column = model.expiresAt();
        if (expiryClock == null || column == null) {
            return false;
        }
        try {
            Instant end = row.map().instant(column);
            return end != null && !end.isAfter(expiryClock.instant());
        } catch (CorruptRowException leftToWhoeverDecodesIt) {
            return false;
        }
    }

    /** Returns the rows in a batch of a scan: no placeholder, and no key that only shares the table's prefix. */
    public List<StoredRow<K, R>> among(List<Scanned> batch, Consumer<String> warn) {
        List<StoredRow<K, R>> found = new ArrayList<>(batch.size());
        int foreign = 0;
        for (Scanned scanned : batch) {
            RowKey<K> key = keyAt(scanned.key());
            StoredRow<K, R> row = found(key, scanned.item());
            if (key.key() == null) {
                foreign++;
            } else if (row != null) {
                found.add(row);
            }
        }
        if (foreign > 0) {
            warn.accept("A scan passed over " + foreign + " keys that have its prefix but not its key's type");
        }
        return found;
    }

    /** Decodes what a read found, or returns null if it found nothing, a placeholder or an expired row. */
    public @Nullable R decode(RowKey<K> key, @Nullable Item item) {
        StoredRow<K, R> row = found(key, item);
        return row == null ? null : row.decode();
    }

    /** Decodes a native row. */
    public R decode(RowKey<K> key, byte[] row) {
        K userKey = key.key();
        if (userKey == null) {
            throw new CorruptRowException(
                    "Cannot decode a row of table '" + model.name() + "': this schema has no such key",
                    key.text(),
                    null);
        }
        return decodeNative(userKey, row);
    }

    /** Decodes a native row under a key that {@link #keyOf} takes. */
    public R decodeNative(K key, byte[] row) {
        RowReader in = new RowReader(row);
        R decoded = RowDecoding.decode(model.name(), codec, key, row, in);
        if (in.metUnknown() && !metUnknown) {
            metUnknown = true;
        }
        return decoded;
    }

    private RowKey<K> rowKey(@Nullable K key, String text) {
        byte[] tail = text.getBytes(UTF_8);
        byte[] bytes = Arrays.copyOf(prefix, prefix.length + tail.length);
        System.arraycopy(tail, 0, bytes, prefix.length, tail.length);
        return new RowKey<>(key, text, bytes);
    }

    private LimitExceededException keyTooLong(K key) {
        return new LimitExceededException(
                "A key of table '" + model.name() + "' is over the limit of " + MAX_KEY_BYTES
                        + " bytes, escaped and with its prefix. No row was changed",
                key,
                null);
    }
}
