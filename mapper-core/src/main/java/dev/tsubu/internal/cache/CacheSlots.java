package dev.tsubu.internal.cache;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.commit.BulkWrite;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads, reserves and fills the keys of a cache. A failure of the store is reported, and is a miss. */
final class CacheSlots<K, R> {
    // Without an end, one failed invalidation would leave a stale row for ever.
    private static final Duration DEFAULT_TTL = Duration.ofHours(1);

    private final TableParts<K, R> table;
    private final Rows<K, R> rows;
    private final Store store;

    CacheSlots(TableParts<K, R> table) {
        this.table = table;
        this.rows = table.rows();
        this.store = table.store();
        store.features()
                .require("ReadThrough", List.of(Capability.COMPARE_AND_SET, Capability.INSERT, Capability.EXPIRY));
        store.features().requireNativeFormat("ReadThrough");
    }

    /**
     * What the cache held for a key.
     *
     * @param reachable false if the cache did not answer
     * @param item a row, a placeholder or bytes that do not decode
     */
    record Slot<K, R>(
            RowKey<K> key,
            boolean reachable,
            @Nullable Item item,
            @Nullable R row) {
        @Nullable
        Item placeholder() {
            return item != null && Placeholder.is(item.value()) ? item : null;
        }
    }

    /**
     * What the source gave for a slot's key.
     *
     * @param encoded null if there is no row, or if it cannot be stored
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Loaded<K, R>(Slot<K, R> slot, @Nullable R row, byte @Nullable [] encoded) {}

    List<Slot<K, R>> read(List<RowKey<K>> keys, Call call) {
        return inBatches(keys, Function.identity(), call, batch -> store.getAll(RowKey.bytesOf(batch), call));
    }

    /**
     * Puts a placeholder under each key that has none, and returns what the keys hold then. Another process's
     * placeholder serves as well: all that counts is that it was there before the load.
     */
    List<Slot<K, R>> reserve(List<Slot<K, R>> misses, Call call) {
        return inBatches(misses, Slot::key, call, batch -> {
            List<Write> puts = new ArrayList<>();
            for (Slot<K, R> miss : batch) {
                Write put = Placeholder.put(miss.key(), store.settings().timeout());
                Item corrupt = miss.placeholder() == null ? miss.item() : null;
                puts.add(corrupt == null ? put.ifAbsent() : put.ifUnchanged(corrupt));
            }
            store.writeAside(puts, call);
            return store.getAll(puts.stream().map(Write::key).toList(), call);
        });
    }

    /** Puts each row in place of its placeholder if that is still there, and removes the placeholders of the rest. */
    void fill(List<Loaded<K, R>> loaded, Call call) {
        BulkWrite<K, R> bulk = new BulkWrite<>(table.writeLoop(), call);
        for (Loaded<K, R> one : loaded) {
            Item placeholder = one.slot().placeholder();
            if (placeholder != null) {
                byte[] row = one.encoded();
                Intent.Edit<K, R> edit =
                        stored -> row == null ? Draft.REMOVE : table.drafts().cached(row, DEFAULT_TTL);
                bulk.add(Intent.onlyOver(one.slot().key(), placeholder, edit), row == null ? 0 : row.length);
            }
        }
        try {
            bulk.run();
        } catch (MapperException e) {
            store.events().warn("Loaded rows could not be cached", e);
        }
    }

    /** Returns a slot with the row that the source gave for it, if any. */
    Loaded<K, R> loaded(Slot<K, R> slot, @Nullable R row) {
        try {
            return new Loaded<>(slot, row, row == null ? null : rows.encodeToStore(row));
        } catch (MapperException | IllegalArgumentException e) {
            store.events().warn("A loaded row could not be cached", e);
            return new Loaded<>(slot, row, null);
        }
    }

    private <T> List<Slot<K, R>> inBatches(
            List<T> all, Function<T, RowKey<K>> keyOf, Call call, Function<List<T>, List<@Nullable Item>> step) {
        List<Slot<K, R>> slots = new ArrayList<>(all.size());
        try {
            for (List<T> batch : Chunks.of(all, Chunks.BATCH)) {
                call.nextBatch();
                List<@Nullable Item> items = step.apply(batch);
                for (int i = 0; i < batch.size(); i++) {
                    slots.add(slotOf(keyOf.apply(batch.get(i)), items.get(i)));
                }
            }
        } catch (MapperException e) {
            // The rest is not tried, so that a dead cache costs a call one timeout.
            store.events().warn("The cache did not answer, which counts as a miss", e);
            all.subList(slots.size(), all.size())
                    .forEach(one -> slots.add(new Slot<>(keyOf.apply(one), false, null, null)));
        }
        return slots;
    }

    private Slot<K, R> slotOf(RowKey<K> key, @Nullable Item item) {
        try {
            return new Slot<>(key, true, item, rows.decode(key, item));
        } catch (CorruptRowException e) {
            store.events().warn("A cached row does not decode, which counts as a miss", e);
            return new Slot<>(key, true, item, null);
        }
    }
}
