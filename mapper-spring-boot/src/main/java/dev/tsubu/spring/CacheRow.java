package dev.tsubu.spring;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Schema;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a cache as a table's row. Its schema is not generated, since each cache has its own name and lifetime.
 *
 * @param generation the cache's generation when the value was made
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CacheRow(String key, long generation, byte[] value) {
    /**
     * The key of a row. {@code ReadThrough} has one function for all loads, and each cached call has its own, so the key
     * brings it along.
     */
    record Lookup(String text, Supplier<Optional<CacheRow>> load) {
        Lookup(String text) {
            this(text, Optional::empty);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Lookup key && key.text.equals(text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** Returns the schema of a table whose rows live for {@code ttl}, or for ever if that is null. */
    static Schema<Lookup, CacheRow> schema(String table, @Nullable Duration ttl) {
        String descriptor = """
                tsubu-schema 1
                model %s strip-keys
                  column key string required key
                  column generation #1 long primitive
                  column value #2 bytes required
                """.formatted(table);
        return Schema.of(table, new RowCodec(), descriptor, ttl == null ? "" : "  ttl " + ttl + "\n");
    }

    private static final class RowCodec implements Codec<Lookup, CacheRow> {
        @Override
        public byte[] encode(CacheRow row) {
            RowWriter out = new RowWriter();
            out.writeMapHeader(2);
            out.writeLong(1);
            out.writeLong(row.generation());
            out.writeLong(2);
            out.writeBytes(row.value());
            return out.toByteArray();
        }

        @Override
        public CacheRow decode(@Nullable Lookup key, RowReader in) {
            Long generation = null;
            byte[] value = null;
            for (int left = in.readMapHeader(); left > 0; left--) {
                switch (in.readInt()) {
                    case 1 -> generation = in.readLong();
                    case 2 -> value = in.readBytes();
                    default -> in.skipValue();
                }
            }
            if (generation == null || value == null) {
                throw new CorruptRowException("it is no entry of a cache");
            }
            return new CacheRow(Objects.requireNonNull(key).text(), generation, value);
        }

        @Override
        public Lookup keyOf(CacheRow row) {
            return new Lookup(row.key());
        }

        @Override
        public List<String> keyParts(Lookup key) {
            return List.of(key.text());
        }

        @Override
        public Lookup parseKey(List<String> parts) {
            if (parts.size() != 1) {
                throw new IllegalArgumentException("The key of a cache has one part");
            }
            return new Lookup(parts.get(0));
        }

        @Override
        public byte[] encodeColumn(String column, Object value) {
            throw new IllegalArgumentException("A cache has no index, so " + column + " is never encoded alone");
        }
    }
}
