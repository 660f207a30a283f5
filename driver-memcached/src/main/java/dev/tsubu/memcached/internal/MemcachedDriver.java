package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.CountViewSupport;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks each call against what the dialect can do, and deals its keys out to their servers. */
final class MemcachedDriver implements Driver, CountViewSupport {
    private static final byte[] PING_KEY = "tsubu#ping".getBytes(US_ASCII);

    private final Dialect dialect;
    private final Set<Capability> capabilities;
    private final int maxValueBytes;
    private final List<Server> servers;
    private final Placement placement;

    MemcachedDriver(
            Dialect dialect,
            Set<Capability> capabilities,
            int maxValueBytes,
            List<InetSocketAddress> hosts,
            Placement placement,
            Clock clock) {
        this.dialect = dialect;
        this.capabilities = Collections.unmodifiableSet(capabilities);
        this.maxValueBytes = maxValueBytes;
        this.servers =
                hosts.stream().map(host -> new Server(host, dialect, clock)).toList();
        this.placement = placement;
    }

    @Override
    public String name() {
        return dialect.storeName();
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
    public boolean expiresLate() {
        return true;
    }

    @Override
    public @Nullable Item get(byte[] key, Deadline deadline) {
        byte[] stored = storedKey(key);
        ReadBatch batch = new ReadBatch(serverOf(stored), List.of(stored), false, deadline);
        run(List.of(batch));
        return batch.items().get(0);
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        return read(keys, false, deadline);
    }

    @Override
    public List<@Nullable Item> getAllWithExpiry(List<byte[]> keys, Deadline deadline) {
        return read(keys, true, deadline);
    }

    private List<@Nullable Item> read(List<byte[]> keys, boolean withExpiry, Deadline deadline) {
        List<Server> homes = new ArrayList<>(keys.size());
        Map<Server, List<byte[]>> shares = new HashMap<>();
        for (byte[] key : keys) {
            byte[] stored = storedKey(key);
            Server home = serverOf(stored);
            homes.add(home);
            shares.computeIfAbsent(home, unused -> new ArrayList<>()).add(stored);
        }
        List<ReadBatch> batches = new ArrayList<>();
        shares.forEach((server, share) -> batches.add(new ReadBatch(server, share, withExpiry, deadline)));
        run(batches);

        Map<Server, Iterator<@Nullable Item>> found = new HashMap<>();
        batches.forEach(batch -> found.put(batch.server, batch.items().iterator()));
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        homes.forEach(home -> items.add(requireNonNull(found.get(home)).next()));
        return items;
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        return writeAll(writes, capabilities, deadline);
    }

    List<WriteResult> writeAll(List<Write> writes, Set<Capability> allowed, Deadline deadline) {
        List<PendingWrite> all = new ArrayList<>(writes.size());
        Map<Server, List<PendingWrite>> shares = new HashMap<>();
        for (Write write : writes) {
            PendingWrite pending = new PendingWrite(write, storedKey(write.key()));
            all.add(pending);
            MapperException refusal = refusalOf(write, allowed);
            if (refusal == null) {
                shares.computeIfAbsent(serverOf(pending.key()), unused -> new ArrayList<>())
                        .add(pending);
            } else {
                pending.settle(WriteResult.failed(refusal));
            }
        }
        List<WriteBatch> batches = new ArrayList<>();
        shares.forEach((server, share) -> batches.add(new WriteBatch(server, share, deadline)));
        run(batches);
        return all.stream().map(PendingWrite::result).toList();
    }

    @Override
    public Driver countView() {
        return switch (dialect) {
            case MEMCACHED -> this;
            case TYRANT -> new TyrantCounts(this);
            case KUMOFS -> new KumofsCounts(this);
        };
    }

    /** Returns the number after the server's own increment, or null if the key is absent. */
    @Nullable
    Long increment(byte[] key, long delta, Deadline deadline) {
        byte[] stored = storedKey(key);
        IncrementBatch batch = new IncrementBatch(serverOf(stored), stored, delta, deadline);
        run(List.of(batch));
        return batch.sum();
    }

    @Override
    public void ping(Deadline deadline) {
        // A read, because a kumofs gateway answers version even when all its servers are dead.
        List<ReadBatch> batches = servers.stream()
                .map(server -> new ReadBatch(server, List.of(PING_KEY), false, deadline))
                .toList();
        run(batches);
        batches.forEach(ReadBatch::items);
    }

    @Override
    public void close() {
        List<Link> links =
                servers.stream().flatMap(server -> server.close().stream()).toList();
        // Bounded, because nothing can end a thread that is looking up a host name.
        Deadline deadline = Deadline.after(Duration.ofSeconds(1));
        try {
            for (Link link : links) {
                link.awaitEnd(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void run(List<? extends Batch> batches) {
        batches.forEach(Batch::start);
        batches.forEach(Batch::finish);
    }

    private byte[] storedKey(byte[] key) {
        return dialect == Dialect.MEMCACHED ? LongKeys.shorten(key) : key;
    }

    private Server serverOf(byte[] storedKey) {
        return servers.get(placement.serverOf(storedKey));
    }

    private @Nullable MapperException refusalOf(Write write, Set<Capability> allowed) {
        for (Capability needed : write.needs()) {
            if (!allowed.contains(needed)) {
                return new UnsupportedByStoreException(name() + " does not support " + needed);
            }
        }
        byte[] value = write.value();
        // Checked here because memcached, when it refuses a value, also deletes the old one.
        if (value != null && value.length > maxValueBytes) {
            return new LimitExceededException(
                    "a value of " + value.length + " bytes is over the limit of " + maxValueBytes + " for " + name());
        }
        return null;
    }
}
