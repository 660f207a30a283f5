package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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
        return read(List.of(key), false, deadline).get(0);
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
        List<ReadBatch> batches = new ArrayList<>(1);
        List<ReadBatch> homes = new ArrayList<>(keys.size());
        Function<Server, ReadBatch> newBatch = server -> new ReadBatch(server, withExpiry, deadline);
        for (byte[] key : keys) {
            byte[] stored = storedKey(key);
            ReadBatch home = batchOf(stored, batches, newBatch);
            home.add(stored);
            homes.add(home);
        }
        run(batches);
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (ReadBatch home : homes) {
            items.add(home.nextItem());
        }
        return items;
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        return writeAll(writes, capabilities, deadline);
    }

    List<WriteResult> writeAll(List<Write> writes, Set<Capability> allowed, Deadline deadline) {
        List<PendingWrite> all = new ArrayList<>(writes.size());
        List<WriteBatch> batches = new ArrayList<>(1);
        Function<Server, WriteBatch> newBatch = server -> new WriteBatch(server, deadline);
        for (Write write : writes) {
            PendingWrite pending = new PendingWrite(write, storedKey(write.key()));
            all.add(pending);
            MapperException refusal = refusalOf(write, allowed);
            if (refusal == null) {
                batchOf(pending.key(), batches, newBatch).add(pending);
            } else {
                pending.settle(WriteResult.failed(refusal));
            }
        }
        run(batches);
        List<WriteResult> results = new ArrayList<>(all.size());
        for (PendingWrite pending : all) {
            results.add(pending.result());
        }
        return results;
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
                .map(server -> new ReadBatch(server, false, deadline))
                .toList();
        batches.forEach(batch -> batch.add(PING_KEY));
        run(batches);
        batches.forEach(ReadBatch::nextItem);
    }

    @Override
    public void probeWrites(byte[] key, boolean withSets, Deadline deadline) {
        writeToEveryServer(Write.put(key, new byte[1]), deadline);
        writeToEveryServer(Write.delete(key), deadline);
    }

    private void writeToEveryServer(Write write, Deadline deadline) {
        List<PendingWrite> copies = new ArrayList<>();
        List<WriteBatch> batches = new ArrayList<>();
        for (Server server : servers) {
            PendingWrite copy = new PendingWrite(write, storedKey(write.key()));
            copies.add(copy);
            WriteBatch batch = new WriteBatch(server, deadline);
            batch.add(copy);
            batches.add(batch);
        }
        run(batches);
        for (PendingWrite copy : copies) {
            MapperException failure = copy.result().failure();
            if (failure != null) {
                throw failure;
            }
        }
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
        for (Batch batch : batches) {
            batch.start();
        }
        for (Batch batch : batches) {
            batch.finish();
        }
    }

    private byte[] storedKey(byte[] key) {
        return dialect == Dialect.MEMCACHED ? LongKeys.shorten(key) : key;
    }

    private Server serverOf(byte[] storedKey) {
        return servers.get(placement.serverOf(storedKey));
    }

    /** Returns the batch for the key's server, which is added if it is not among them. */
    private <B extends Batch> B batchOf(byte[] storedKey, List<B> batches, Function<Server, B> newBatch) {
        Server server = serverOf(storedKey);
        for (B batch : batches) {
            if (batch.server.equals(server)) {
                return batch;
            }
        }
        B batch = newBatch.apply(server);
        batches.add(batch);
        return batch;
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
