package dev.tsubu.redis.client.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Has the masters tell of changes to the keys with some prefixes. Thread-safe.
 *
 * <p>Each master gets a {@link TrackingSession} when a read first needs it. A session that fails just ends, and a later
 * read starts the next one; so nothing here has to follow the topology.
 */
public final class Tracking implements AutoCloseable {
    /** Hears of changes, on the sessions' threads. */
    public interface Listener {
        void changed(byte[] key);

        /** The server was flushed, or a lease has ended. */
        void allChanged();
    }

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    private final Topology topology;
    private final List<byte[]> prefixes;
    private final Listener listener;
    private final Map<Node, Attempt> attempts = new ConcurrentHashMap<>();
    private boolean closed;

    Tracking(Topology topology, List<byte[]> prefixes, Listener listener) {
        this.topology = topology;
        this.prefixes = withoutOverlaps(prefixes);
        this.listener = listener;
    }

    /**
     * Returns the lease under which a key can be read now, or null if its master is not tracked yet.
     *
     * @throws RedisException if nobody tells who the master is
     */
    public @Nullable TrackingLease leaseFor(byte[] key, TimeLimit limit) {
        Node node = topology.masterOf(key, limit);
        Attempt attempt = attempts.get(node);
        if (attempt == null || attempt.session().mayBeReplaced()) {
            attempt = start(node, key, limit);
        }
        return attempt == null ? null : attempt.session().awaitLease(attempt.patience());
    }

    /** Returns why a master has refused its latest session, or null if none has. */
    public @Nullable String refusal() {
        for (Attempt attempt : attempts.values()) {
            String refusal = attempt.session().refusal();
            if (refusal != null) {
                return refusal;
            }
        }
        return null;
    }

    /** Ends every lease, connection and thread. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        attempts.values().forEach(attempt -> attempt.session().close());
        TimeLimit limit = TimeLimit.after(CLOSE_TIMEOUT);
        attempts.values().forEach(attempt -> attempt.session().awaitEnd(limit));
    }

    private synchronized @Nullable Attempt start(Node node, byte[] key, TimeLimit limit) {
        Attempt last = attempts.get(node);
        if (closed || (last != null && !last.session().mayBeReplaced())) {
            return last;
        }
        int falseStarts = last == null ? 0 : last.session().falseStarts();
        TrackingSession session = new TrackingSession(topology, node, prefixes, key, listener, falseStarts);
        // Reads wait for a master's first session, so that a new cache keeps the first rows that it reads.
        TimeLimit patience =
                last == null ? TimeLimit.after(Duration.ofNanos(limit.remainingNanos() / 2)) : TimeLimit.PASSED;
        Attempt next = new Attempt(session, patience);
        session.start();
        attempts.put(node, next);
        return next;
    }

    /** Redis refuses a prefix that starts with another one of the same connection. */
    private static List<byte[]> withoutOverlaps(List<byte[]> prefixes) {
        List<byte[]> kept = new ArrayList<>();
        for (byte[] prefix : prefixes.stream().sorted(Arrays::compareUnsigned).toList()) {
            if (kept.stream().noneMatch(other -> Arrays.equals(Arrays.copyOf(prefix, other.length), other))) {
                kept.add(prefix);
            }
        }
        return kept;
    }

    /**
     * The latest session of one master.
     *
     * @param patience until when reads wait for its lease
     */
    private record Attempt(TrackingSession session, TimeLimit patience) {}
}
