package dev.tsubu.spring;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.Schema;
import dev.tsubu.Table;
import dev.tsubu.internal.table.Nesting;
import dev.tsubu.spring.CacheRow.Lookup;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one cache in the store.
 *
 * <p>One row, which never expires, holds the cache's generation: a random number. Each entry carries the generation in
 * which its value was made, and counts only while that is the present one. Both are read in one round trip. Deleting the
 * generation therefore clears the cache in one step, on a store that cannot list keys too; and a store that evicts it only
 * clears the cache. The next write makes a new one.
 */
final class CacheRows {
    // The text of a cached call's key has a "=" or a bracket.
    private static final Lookup GENERATION = new Lookup("generation");
    private static final Pattern NOT_IN_TABLE_NAMES = Pattern.compile("[^A-Za-z0-9.-]");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String name;
    private final Rows entries;
    private final Rows lasting;
    private final ReadThrough<Lookup, CacheRow> readThrough;

    /** What the store held of the generation and of one entry. */
    record Found(@Nullable Long generation, @Nullable CacheRow entry) {
        /** Returns the entry's value, unless the cache has been cleared since it was made. */
        byte @Nullable [] value() {
            return entry != null && generation != null && entry.generation() == generation ? entry.value() : null;
        }
    }

    CacheRows(Mapper mapper, String cache, Duration ttl) {
        name = "tsubu.cache." + escape(cache);
        entries = new Rows(mapper, CacheRow.schema(name, ttl));
        lasting = new Rows(mapper, CacheRow.schema(name, null));
        readThrough = ReadThrough.of(entries, CacheRows::loadEach);
    }

    /** Returns the name of the cache's table. */
    String name() {
        return name;
    }

    /** Reads an entry. If it, or the generation, is not a row of a cache, this deletes that and throws. */
    Found read(String key) {
        Lookup entry = new Lookup(key);
        try {
            Map<Lookup, CacheRow> rows = entries.getAll(List.of(GENERATION, entry));
            CacheRow generation = rows.get(GENERATION);
            return new Found(generation == null ? null : generation.generation(), rows.get(entry));
        } catch (CorruptRowException e) {
            readThrough.invalidate(e.key().equals(Optional.of(GENERATION)) ? GENERATION : entry);
            throw e;
        }
    }

    /** Returns the present generation, and starts one if there is none. */
    long generation() {
        return writing(() -> lasting.getOrCreate(
                        GENERATION, key -> new CacheRow(key.text(), RANDOM.nextLong(), new byte[0])))
                .generation();
    }

    void put(String key, byte[] value) {
        CacheRow row = new CacheRow(key, generation(), value);
        writing(() -> entries.put(row));
    }

    /** Stores the value if the key still holds what was found, and returns whether it did. */
    boolean replace(String key, Found found, byte[] value) {
        return replace(key, found.entry(), new CacheRow(key, generation(), value));
    }

    /** Deletes an entry that is of no use, unless another caller has put a load's placeholder or a value in its place. */
    void discard(CacheRow entry) {
        replace(entry.key(), entry, null);
    }

    /** Returns the entry, else what one of the concurrent callers' functions gives, as {@link ReadThrough} does. */
    Optional<CacheRow> readThrough(String key, Supplier<Optional<CacheRow>> load) {
        return readThrough.get(new Lookup(key, load));
    }

    void evict(String key) {
        readThrough.invalidate(new Lookup(key));
    }

    void clear() {
        readThrough.invalidate(GENERATION);
    }

    private boolean replace(String key, @Nullable CacheRow expected, @Nullable CacheRow next) {
        try {
            writing(() -> entries.compute(new Lookup(key), stored -> {
                if (!isSame(stored.orElse(null), expected)) {
                    throw new Changed();
                }
                return Optional.ofNullable(next);
            }));
            return true;
        } catch (Changed e) {
            return false;
        }
    }

    private static boolean isSame(@Nullable CacheRow one, @Nullable CacheRow other) {
        return (one == null || other == null)
                ? (one == null && other == null)
                : (one.generation() == other.generation() && Arrays.equals(one.value(), other.value()));
    }

    /** A cached method may be called in the function of an update or a transaction, where tables refuse writes. */
    private static <T> T writing(Supplier<T> write) {
        return Nesting.run(null, write);
    }

    private static Map<Lookup, CacheRow> loadEach(Set<Lookup> keys) {
        Map<Lookup, CacheRow> loaded = new HashMap<>();
        keys.forEach(key -> key.load().get().ifPresent(row -> loaded.put(key, row)));
        return loaded;
    }

    private static String escape(String cache) {
        return NOT_IN_TABLE_NAMES
                .matcher(cache)
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(c -> "_" + HexFormat.of().toHexDigits((char) c))
                        .reduce("", String::concat));
    }

    private static final class Rows extends Table<Lookup, CacheRow> {
        Rows(Mapper mapper, Schema<Lookup, CacheRow> schema) {
            super(mapper, schema);
        }
    }

    /** Ends a compute without a write. */
    static final class Changed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Changed() {
            super(null, null, false, false);
        }
    }
}
