package dev.tsubu.internal.cache;

import dev.tsubu.internal.cache.CacheSlots.Loaded;
import dev.tsubu.internal.cache.CacheSlots.Slot;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.TableParts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loads the misses of a cache, each key once for all callers that can safely share the result. */
public final class CacheLoads<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final CacheSlots<K, R> slots;
    private final Function<? super Set<K>, ? extends Map<K, ? extends R>> source;
    private final Map<K, Flight<R>> flights = new ConcurrentHashMap<>();
    // Orders the starts of calls against the starts of flights.
    private final AtomicLong tickets = new AtomicLong();

    public CacheLoads(TableParts<K, R> table, Function<? super Set<K>, ? extends Map<K, ? extends R>> source) {
        this.rows = table.rows();
        this.store = table.store();
        this.slots = new CacheSlots<>(table);
        this.source = Objects.requireNonNull(source, "load");
    }

    public Map<K, R> getAll(Collection<? extends K> keys) {
        long ticket = tickets.get();
        return store.events().call("readThrough", null, call -> {
            List<Slot<K, R>> found = slots.read(rows.keysOf(keys), call);
            Map<K, Flight<R>> awaited = new LinkedHashMap<>();
            Map<K, Flight<R>> own = new LinkedHashMap<>();
            List<Slot<K, R>> ownMisses = new ArrayList<>();
            for (Slot<K, R> slot : found) {
                if (slot.row() == null) {
                    Flight<R> fresh = new Flight<>(tickets.incrementAndGet());
                    Flight<R> flight = flights.compute(
                            keyOf(slot), (key, old) -> old != null && mayJoin(old, slot, ticket) ? old : fresh);
                    awaited.put(keyOf(slot), flight);
                    if (flight.equals(fresh)) {
                        own.put(keyOf(slot), fresh);
                        ownMisses.add(slot);
                    }
                }
            }
            // Its own loads come before any wait, so that two callers cannot wait for each other.
            fly(own, ownMisses, call);
            Map<K, R> result = new LinkedHashMap<>();
            for (Slot<K, R> slot : found) {
                Flight<R> flight = awaited.get(keyOf(slot));
                R row = flight == null ? slot.row() : flight.await(call).orElse(null);
                if (flight != null && flight.foundCachedBefore(ticket)) {
                    // Another process may have invalidated it since.
                    row = getAll(List.of(keyOf(slot))).get(keyOf(slot));
                }
                if (row != null) {
                    result.put(keyOf(slot), row);
                }
            }
            return Collections.unmodifiableMap(result);
        });
    }

    /** Keeps later calls from joining the loads of these keys that are under way. */
    public void forget(Collection<? extends K> keys) {
        keys.forEach(flights::remove);
    }

    private boolean mayJoin(Flight<R> flight, Slot<K, R> slot, long ticket) {
        // With the cache down, only this process's own invalidations can be known, and they have removed the flight.
        return flight.startsAfter(ticket) || flight.reserved(slot.item()) || (flight.isBlind() && !slot.reachable());
    }

    private void fly(Map<K, Flight<R>> own, List<Slot<K, R>> misses, Call call) {
        if (own.isEmpty()) {
            return;
        }
        Map<K, Slot<K, R>> toLoad = new LinkedHashMap<>();
        try {
            List<Slot<K, R>> reserved = new ArrayList<>(
                    slots.reserve(misses.stream().filter(Slot::reachable).toList(), call));
            misses.stream().filter(miss -> !miss.reachable()).forEach(reserved::add);
            long ticket = tickets.incrementAndGet();
            for (Slot<K, R> slot : reserved) {
                Flight<R> flight = Objects.requireNonNull(own.get(keyOf(slot)));
                if (slot.row() == null) {
                    flight.start(ticket, slot.placeholder());
                    toLoad.put(keyOf(slot), slot);
                } else {
                    byte[] cached = Objects.requireNonNull(slot.item()).value();
                    flight.land(() -> Optional.of(rows.decode(slot.key(), cached)));
                }
            }
            List<Loaded<K, R>> loaded = load(toLoad, call);
            slots.fill(loaded, call);
            loaded.forEach(
                    one -> Objects.requireNonNull(own.get(keyOf(one.slot()))).land(copiesOf(one)));
        } catch (Throwable e) {
            own.values().forEach(flight -> flight.fail(e));
            throw e;
        } finally {
            own.forEach(flights::remove);
        }
    }

    private List<Loaded<K, R>> load(Map<K, Slot<K, R>> toLoad, Call call) {
        if (toLoad.isEmpty()) {
            return List.of();
        }
        Map<K, ? extends R> answer = Objects.requireNonNull(
                source.apply(Collections.unmodifiableSet(toLoad.keySet())), "The load function returned null");
        List<Loaded<K, R>> loaded = new ArrayList<>();
        toLoad.forEach((key, slot) -> {
            R row = answer.get(key);
            if (row != null && !rows.codec().keyOf(row).equals(key)) {
                throw new IllegalArgumentException(
                        call.message("the load function gave a row under another row's key"));
            }
            loaded.add(slots.loaded(slot, row));
        });
        return loaded;
    }

    // A row may be mutable, so each caller gets its own, as it would from the cache.
    private Supplier<Optional<R>> copiesOf(Loaded<K, R> loaded) {
        byte[] encoded = loaded.encoded();
        return () -> Optional.ofNullable(
                encoded == null ? loaded.row() : rows.decode(loaded.slot().key(), encoded));
    }

    private K keyOf(Slot<K, R> slot) {
        RowKey<K> key = slot.key();
        return Objects.requireNonNull(key.key());
    }
}
