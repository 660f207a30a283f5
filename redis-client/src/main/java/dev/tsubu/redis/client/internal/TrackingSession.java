package dev.tsubu.redis.client.internal;

import static dev.tsubu.redis.client.internal.TrackingConnection.accepted;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection that brings one master's invalidations, and the thread that reads it.
 *
 * <p>A session is first <em>starting</em>, then has a {@link TrackingLease}, which each {@link Heartbeat} renews, and
 * then has <em>ended</em> for good. It ends at its first failure, and when its server is no longer a master.
 *
 * <p>It asks for all changes to its prefixes ({@code BCAST}), so the reads can go over the pools' connections and the
 * server need not remember them.
 */
final class TrackingSession {
    /** Leaves three quarters of a lease for the round trip and for pauses. */
    private static final Duration BEAT_GAP = Duration.ofNanos(TrackingLease.MAX_LAG_NANOS / 4);

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(5);
    /** After this many logins in a row that led to no tracking, the server is taken to hang up on what it does not know. */
    private static final int MAX_FALSE_STARTS = 3;

    private final Topology topology;
    private final Node node;
    private final List<byte[]> prefixes;
    private final Tracking.Listener listener;
    private final TrackingConnection connection;
    private final Heartbeat heartbeat;
    private final SameServerCheck sameServer;
    private final Thread thread = new Thread(this::run, "tsubu-redis-tracking");
    private final CountDownLatch startedOrEnded = new CountDownLatch(1);

    private volatile @Nullable TrackingLease lease;
    private volatile @Nullable String refusal;
    private volatile int falseStarts;
    /** Null until the session has ended. */
    private volatile @Nullable TimeLimit pause;

    TrackingSession(
            Topology topology,
            Node node,
            List<byte[]> prefixes,
            byte[] anyKey,
            Tracking.Listener listener,
            int falseStarts) {
        this.topology = topology;
        this.node = node;
        this.prefixes = prefixes;
        this.listener = listener;
        this.falseStarts = falseStarts;
        connection = new TrackingConnection(node, this::take);
        heartbeat = new Heartbeat(connection, anyKey, topology.isSharded());
        sameServer = new SameServerCheck(node);
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the lease, or null if the session has ended or is still starting at the limit. */
    @Nullable
    TrackingLease awaitLease(TimeLimit limit) {
        try {
            if (lease == null && !startedOrEnded.await(limit.remainingNanos(), NANOSECONDS)) {
                return null;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return lease;
    }

    /** Returns whether the session has ended, and long enough ago for another try. */
    boolean mayBeReplaced() {
        TimeLimit afterEnd = pause;
        return afterEnd != null && afterEnd.hasPassed();
    }

    /** Returns why the server refused the session, or null if it did not. */
    @Nullable
    String refusal() {
        return refusal;
    }

    /** Returns how many sessions in a row, up to this one, logged in and got no answer to their subscription. */
    int falseStarts() {
        return falseStarts;
    }

    void close() {
        connection.close();
        sameServer.close();
        // For a wait for a name or for credentials.
        thread.interrupt();
        TrackingLease last = lease;
        if (last != null) {
            last.end();
        }
    }

    void awaitEnd(TimeLimit limit) {
        try {
            NANOSECONDS.timedJoin(thread, limit.remainingNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        Duration wait = PAUSE_AFTER_FAILURE;
        try {
            connection.open();
            subscribe();
            beatWhileMaster();
        } catch (Login.Refused e) {
            refusal = node + " refuses client tracking: " + e.getMessage();
            wait = PAUSE_AFTER_REFUSAL;
        } catch (SameServerCheck.Moved e) {
            refusal = "new connections to " + node + " reach another server than the tracked one";
            // A name that leads to several servers in turn would otherwise have the pools reconnect without a rest.
            wait = PAUSE_AFTER_REFUSAL;
        } catch (IOException | RuntimeException e) {
            // The reads tell their callers of a server that is down. A later one starts the next session.
        } finally {
            end(wait);
        }
    }

    private void subscribe() throws IOException {
        List<byte[]> words = new ArrayList<>();
        Stream.of("CLIENT", "TRACKING", "ON", "BCAST").forEach(word -> words.add(Command.bytes(word)));
        prefixes.forEach(prefix -> words.addAll(List.of(Command.bytes("PREFIX"), prefix)));
        try {
            accepted("HELLO 3", connection.ask(Command.control("HELLO", "3")));
            accepted("CLIENT TRACKING", connection.ask(Command.control(words.toArray(new byte[0][]))));
            falseStarts = 0;
        } catch (RuntimeException unanswered) {
            int count = Math.min(falseStarts + 1, MAX_FALSE_STARTS);
            falseStarts = count;
            if (count == MAX_FALSE_STARTS) {
                throw new Login.Refused("it does not answer HELLO 3 and CLIENT TRACKING");
            }
            throw unanswered;
        }
    }

    private void beatWhileMaster() throws IOException {
        Set<String> lastState = null;
        while (!Thread.currentThread().isInterrupted()) {
            long sentAt = System.nanoTime();
            TimeLimit nextBeat = TimeLimit.after(BEAT_GAP);
            Set<String> state = heartbeat.beat();
            if (!topology.isStillMaster(node)) {
                return;
            }
            if (!topology.canFailOver()) {
                sameServer.run(connection);
            }
            if (lastState != null && !state.equals(lastState)) {
                forgetAll();
                topology.suspect();
            }
            lastState = state;
            TrackingLease known = lease;
            TrackingLease renewed = known == null ? new TrackingLease(node) : known;
            renewed.renew(sentAt);
            lease = renewed;
            startedOrEnded.countDown();
            connection.listen(nextBeat);
        }
    }

    private void take(Push push) {
        if (!Replies.text(push.items().get(0)).equals("invalidate")) {
            return;
        }
        if (push.items().get(1) instanceof List<?> keys) {
            keys.forEach(key -> listener.changed(Replies.bytes(key)));
        } else {
            // A flush.
            forgetAll();
        }
    }

    private void forgetAll() {
        TrackingLease last = lease;
        if (last != null) {
            lease = last.replace();
            listener.allChanged();
        }
    }

    private void end(Duration wait) {
        TrackingLease last = lease;
        lease = null;
        try {
            connection.close();
            if (last != null) {
                last.end();
                listener.allChanged();
            }
        } finally {
            pause = TimeLimit.after(wait);
            startedOrEnded.countDown();
        }
    }
}
