package dev.tsubu.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.WatchSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keys in this process's heap, under one lock. Each read or write first frees all keys that have expired. */
final class MemoryDriver implements Driver, ScanSupport, OrderedSetSupport, AtomicSupport, TouchSupport, WatchSupport {
    private static final int SCAN_BATCH = 500;
    private static final long NEVER = Long.MAX_VALUE;

    private final String name;
    private final Set<Capability> capabilities;
    private final int maxValueBytes;
    private final Clock clock;
    private final NavigableMap<byte[], Cell> cells = new TreeMap<>(Arrays::compareUnsigned);
    private final NavigableMap<byte[], NavigableSet<byte[]>> sets = new TreeMap<>(Arrays::compareUnsigned);
    private final NavigableSet<Cell> expiring =
            new TreeSet<>(Comparator.comparingLong(Cell::expiresAt).thenComparing(Cell::key, Arrays::compareUnsigned));
    private final List<Listener> listeners = new ArrayList<>();
    private long lastToken;
    private volatile boolean closed;

    MemoryDriver(String name, Set<Capability> capabilities, int maxValueBytes, Clock clock) {
        this.name = name;
        this.capabilities = Set.copyOf(capabilities);
        this.maxValueBytes = maxValueBytes;
        this.clock = clock;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Set<Capability> capabilities() {
        return capabilities;
    }

    @Override
    public int maxValueBytes() {
        return maxValueBytes;
    }

    @Override
    public synchronized @Nullable Item get(byte[] key, Deadline deadline) {
        ping(deadline);
        Cell cell = live(key, clock.millis());
        return cell == null ? null : cell.item();
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        keys.forEach(key -> items.add(get(key, deadline)));
        return items;
    }

    @Override
    public synchronized List<@Nullable Item> getAllWithExpiry(List<byte[]> keys, Deadline deadline) {
        ping(deadline);
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (byte[] key : keys) {
            Cell cell = live(key, clock.millis());
            items.add(
                    cell == null
                            ? null
                            : cell.item()
                                    .expiringAt(
                                            cell.expiresAt() == NEVER
                                                    ? Instant.MAX
                                                    : Instant.ofEpochMilli(cell.expiresAt())));
        }
        return items;
    }

    @Override
    public synchronized boolean write(Write write, Deadline deadline) {
        ping(deadline);
        check(write);
        long now = clock.millis();
        Cell old = live(write.key(), now);
        if ((write.onlyIfAbsent() || write.expected() != null) && !isAsRead(old, write.expected())) {
            return false;
        }
        apply(write, now);
        return write.value() != null || old != null;
    }

    @Override
    public boolean isAtomic(byte[] prefix) {
        return capabilities.contains(Capability.ATOMIC_COMMIT);
    }

    @Override
    public List<Committed> commitAll(List<Commit> commits, Deadline deadline) {
        List<Committed> results = new ArrayList<>(commits.size());
        for (Commit commit : commits) {
            try {
                results.add(commit(commit, deadline));
            } catch (MapperException e) {
                results.add(Committed.failed(e));
            }
        }
        return results;
    }

    @Override
    public synchronized @Nullable Touched getAndTouch(
            byte[] key, long ttlMillis, byte[] exceptPrefix, boolean onlyIfExpiring, Deadline deadline) {
        require(Capability.TOUCH);
        ping(deadline);
        long now = clock.millis();
        Cell cell = live(key, now);
        if (cell == null) {
            return null;
        }
        boolean renews =
                !startsWith(cell.item().value(), exceptPrefix) && !(onlyIfExpiring && cell.expiresAt() == NEVER);
        if (renews) {
            expiring.remove(cell);
            store(new Cell(key, cell.item(), now + ttlMillis));
        }
        return new Touched(cell.item(), renews);
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        List<WriteResult> results = new ArrayList<>(writes.size());
        for (Write write : writes) {
            try {
                results.add(WriteResult.of(write(write, deadline)));
            } catch (MapperException e) {
                results.add(WriteResult.failed(e));
            }
        }
        return results;
    }

    @Override
    public Batches<Scanned> scan(byte[] prefix) {
        require(Capability.SCAN);
        return new Walk<>(cells, prefix, key -> {
            long now = clock.millis();
            return Optional.ofNullable(live(key, now))
                    .map(cell -> new Scanned(key, cell.item(), cell.expiresAt() == NEVER ? 0 : cell.expiresAt() - now));
        });
    }

    @Override
    public synchronized void addAll(List<Member> members, Deadline deadline) {
        require(Capability.ORDERED_SETS);
        ping(deadline);
        for (Member member : members) {
            sets.computeIfAbsent(member.set(), set -> new TreeSet<>(Arrays::compareUnsigned))
                    .add(member.bytes());
        }
    }

    @Override
    public synchronized void removeAll(List<Member> members, Deadline deadline) {
        require(Capability.ORDERED_SETS);
        ping(deadline);
        for (Member member : members) {
            NavigableSet<byte[]> set = sets.get(member.set());
            if (set != null && set.remove(member.bytes()) && set.isEmpty()) {
                sets.remove(member.set());
            }
        }
    }

    @Override
    public synchronized List<byte[]> range(
            byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending, int limit, Deadline deadline) {
        List<byte[]> members = new ArrayList<>();
        // Not a stream, which would first count the whole range.
        for (byte[] member : membersOf(new Span(set, from, toExclusive, descending), deadline)) {
            if (members.size() == limit) {
                break;
            }
            members.add(member);
        }
        return members;
    }

    @Override
    public synchronized Tally tally(Span span, long n, byte @Nullable [] key, Deadline deadline) {
        NavigableSet<byte[]> members = membersOf(span, deadline);
        int count = members.size();
        return new Tally(
                count,
                n > count ? null : members.stream().skip(n - 1).findFirst().orElseThrow(),
                key == null ? null : get(key, deadline));
    }

    @Override
    public Batches<byte[]> scanSets(byte[] prefix) {
        require(Capability.ORDERED_SETS);
        return new Walk<>(sets, prefix, Optional::of);
    }

    @Override
    public Optional<String> evictionRisk(Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public boolean canWatch() {
        // In place of memcached it must refuse what memcached does.
        return capabilities.contains(Capability.SCAN);
    }

    @Override
    public synchronized Watch watch(byte[] prefix, Listener listener) {
        listeners.add(listener);
        return new Watch() {
            @Override
            public List<Watched> getAll(List<byte[]> keys, Deadline deadline) {
                return keys.stream().map(key -> getWithLease(key, deadline)).toList();
            }

            @Override
            public void close() {
                synchronized (MemoryDriver.this) {
                    listeners.remove(listener);
                }
            }
        };
    }

    @Override
    public synchronized void ping(Deadline deadline) {
        if (closed) {
            throw new StoreUnavailableException("the " + name + " driver is closed");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        cells.clear();
        expiring.clear();
        sets.clear();
        listeners.forEach(Listener::allChanged);
    }

    private synchronized Watched getWithLease(byte[] key, Deadline deadline) {
        ping(deadline);
        Cell cell = live(key, clock.millis());
        long end = cell == null ? NEVER : cell.expiresAt();
        return new Watched(cell == null ? null : cell.item(), now -> !closed && (end == NEVER || clock.millis() < end));
    }

    private synchronized Committed commit(Commit commit, Deadline deadline) {
        ping(deadline);
        commit.needs().forEach(this::require);
        commit.writes().forEach(this::check);
        long now = clock.millis();
        List<Check> found = new ArrayList<>();
        for (Check condition : commit.conditions()) {
            Cell cell = live(condition.key(), now);
            if (!isAsRead(cell, condition.item())) {
                found.add(new Check(condition.key(), cell == null ? null : cell.item()));
            }
        }
        if (!found.isEmpty()) {
            return Committed.conflict(found);
        }
        commit.writes().forEach(write -> apply(write, now));
        if (capabilities.contains(Capability.ORDERED_SETS)) {
            addAll(commit.added(), deadline);
            removeAll(commit.removed(), deadline);
        }
        return Committed.APPLIED;
    }

    private NavigableSet<byte[]> membersOf(Span span, Deadline deadline) {
        require(Capability.ORDERED_SETS);
        ping(deadline);
        NavigableSet<byte[]> all = sets.get(span.set());
        byte[] from = span.from();
        byte[] to = span.toExclusive();
        if (all == null || (to != null && Arrays.compareUnsigned(from, to) >= 0)) {
            return Collections.emptyNavigableSet();
        }
        NavigableSet<byte[]> range = to == null ? all.tailSet(from, true) : all.subSet(from, true, to, false);
        return span.descending() ? range.descendingSet() : range;
    }

    private void check(Write write) {
        byte[] value = write.value();
        if (!capabilities.containsAll(write.needs())) {
            throw new UnsupportedByStoreException(name + " does not support all of " + write.needs());
        }
        if (value != null && value.length > maxValueBytes) {
            throw new LimitExceededException(name + " takes values of at most " + maxValueBytes + " bytes");
        }
    }

    private void apply(Write write, long now) {
        Cell old = live(write.key(), now);
        if (old != null) {
            expiring.remove(old);
        }
        byte[] value = write.value();
        if (value == null) {
            remove(write.key());
            return;
        }
        long expiresAt = write.ttlMillis() > 0
                ? now + write.ttlMillis()
                : write.keepsExpiry() && old != null ? old.expiresAt() : NEVER;
        store(new Cell(write.key(), new Item(value, ++lastToken, write.flags()), expiresAt));
    }

    private void store(Cell cell) {
        cells.put(cell.key(), cell);
        if (cell.expiresAt() != NEVER) {
            expiring.add(cell);
        }
        tell(cell.key());
    }

    private void remove(byte[] key) {
        cells.remove(key);
        tell(key);
    }

    private void tell(byte[] changedKey) {
        for (Listener listener : listeners) {
            listener.changed(changedKey);
        }
    }

    private static boolean isAsRead(@Nullable Cell cell, @Nullable Item read) {
        return cell == null
                ? read == null
                : read != null && read.token() == cell.item().token();
    }

    private static boolean startsWith(byte[] bytes, byte[] prefix) {
        return Arrays.equals(Arrays.copyOf(bytes, Math.min(bytes.length, prefix.length)), prefix);
    }

    private void require(Capability capability) {
        if (!capabilities.contains(capability)) {
            throw new UnsupportedByStoreException(name + " does not support " + capability);
        }
    }

    private @Nullable Cell live(byte[] key, long now) {
        while (!expiring.isEmpty() && expiring.first().expiresAt() <= now) {
            remove(requireNonNull(expiring.pollFirst()).key());
        }
        return cells.get(key);
    }

    @SuppressWarnings("ArrayRecordComponent") // Compared only by the order of expiring.
    private record Cell(byte[] key, Item item, long expiresAt) {}

    private final class Walk<T> implements Batches<T> {
        private final NavigableMap<byte[], ?> map;
        private final byte[] prefix;
        private final Function<byte[], Optional<T>> read;
        private byte[] from;

        Walk(NavigableMap<byte[], ?> map, byte[] prefix, Function<byte[], Optional<T>> read) {
            this.map = map;
            this.prefix = prefix;
            this.read = read;
            this.from = prefix;
        }

        @Override
        public @Nullable List<T> next(Deadline deadline) {
            synchronized (MemoryDriver.this) {
                ping(deadline);
                List<T> batch = new ArrayList<>();
                for (byte[] key = map.ceilingKey(from); batch.size() < SCAN_BATCH; key = map.ceilingKey(from)) {
                    if (key == null || !startsWith(key, prefix)) {
                        break;
                    }
                    read.apply(key).ifPresent(batch::add);
                    from = Arrays.copyOf(key, key.length + 1);
                }
                return batch.isEmpty() ? null : batch;
            }
        }
    }
}
