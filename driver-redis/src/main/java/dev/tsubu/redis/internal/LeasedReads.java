package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.TimeLimit;
import dev.tsubu.redis.client.internal.Tracking;
import dev.tsubu.redis.client.internal.TrackingLease;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.WatchSupport.Lease;
import dev.tsubu.spi.WatchSupport.Watched;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads keys for a near cache. It asks for each key's expiry too, as Redis tells of one only when it gets round to it. */
final class LeasedReads {
    private static final byte[] GET = Command.bytes("GET");
    private static final long NO_EXPIRY = -1;

    private LeasedReads() {}

    /** Reads the keys; without a tracking, none gets a lease. */
    static List<Watched> read(RedisClient client, @Nullable Tracking tracking, List<byte[]> keys, Deadline deadline) {
        TimeLimit limit = deadline::remainingNanos;
        List<Read> reads = new ArrayList<>(keys.size());
        List<Command> commands = new ArrayList<>(2 * keys.size());
        for (byte[] key : keys) {
            TrackingLease tracked = tracking == null
                    ? null
                    : Failures.<@Nullable TrackingLease>translating(() -> tracking.leaseFor(key, limit));
            Read read = new Read(tracked, Command.read(GET, key), RowScan.askTtl(key));
            reads.add(read);
            commands.add(read.value());
            if (tracked != null) {
                commands.add(read.ttl());
            }
        }
        long sentAt = System.nanoTime();
        client.run(commands, limit);
        List<Watched> results = new ArrayList<>(keys.size());
        for (Read read : reads) {
            Item item = RedisDriver.item(Failures.resultOf(read.value()));
            results.add(new Watched(item, read.lease(sentAt, client.isSharded())));
        }
        return results;
    }

    /** One key's commands. A write that comes between the two is told like any other. */
    private record Read(@Nullable TrackingLease tracked, Command value, Command ttl) {
        @Nullable
        Lease lease(long sentAt, boolean sharded) {
            if (tracked == null || !tracked.covers(value)) {
                return null;
            }
            if (value.reply() == null) {
                // While a slot moves, its new keys are made on the next master, and this one tells nothing of them.
                return sharded ? lasting(tracked, sentAt, TrackingLease.MAX_LAG_NANOS) : tracked::holdsAt;
            }
            if (!tracked.covers(ttl) || !(ttl.reply() instanceof Long millis) || millis < NO_EXPIRY) {
                return null;
            }
            return millis == NO_EXPIRY
                    ? tracked::holdsAt
                    : lasting(tracked, sentAt, TimeUnit.MILLISECONDS.toNanos(millis));
        }
    }

    private static Lease lasting(TrackingLease tracked, long start, long nanos) {
        return now -> now - start < nanos && tracked.holdsAt(now);
    }
}
