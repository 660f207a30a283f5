package dev.tsubu.redis.client.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.redis.client.internal.Call.State;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A few connections to one server, and the queue of calls that wait for them. The pool has no thread: one of the
 * callers, the leader, sends a whole {@link Pipeline} and reads its replies, while the other callers in it sleep.
 *
 * <p>A call is in one of these states:
 *
 * <ul>
 *   <li>{@code NEW}: the pool has not seen it. It becomes {@code LEADING} if it may start a pipeline, else {@code
 *       QUEUED}.
 *   <li>{@code QUEUED}: it waits, and nothing of it has been sent. It starts a pipeline when its turn comes, or a leader
 *       takes it along, which makes it {@code FOLLOWING}. If its time runs out, it is {@code DONE}, and surely unsent.
 *   <li>{@code FOLLOWING}: it is in a pipeline that another thread leads. It becomes {@code DONE} with its replies,
 *       {@code LEADING} if the leader leaves, or {@code ABANDONED} if its own time runs out.
 *   <li>{@code LEADING}: its thread works the connection. If it must stop waiting, it hands the pipeline to a follower,
 *       and is {@code ABANDONED} unless it has its replies. With no follower left, it closes the connection.
 *   <li>{@code DONE}: no leader touches it again. Each command has a reply, or is known to be sent or unsent.
 *   <li>{@code ABANDONED}: its caller has left while the pipeline goes on, so every command counts as sent.
 * </ul>
 *
 * <p>These always hold:
 *
 * <ul>
 *   <li>A connection is idle or belongs to one pipeline, and a pipeline has one leader at a time.
 *   <li>A connection that still owes replies never becomes idle, so no call gets another's reply.
 *   <li>Calls leave the queue for a pipeline only once its connection is open, so a failure to connect leaves no doubt.
 *   <li>One caller's time limit or interrupt fails no other call.
 *   <li>The pool sends no command twice. Its lock is never held while waiting for the server.
 * </ul>
 *
 * <p>In a shared pool, calls queue while the newest pipeline is young, so that they reach the server in one write. A
 * slow pipeline holds nobody up for longer than that: the next one starts on another connection.
 *
 * <p>A queued call may sleep until a pipeline ends, which costs little only where the server is near. Once it proves
 * distant, each call starts at once on a connection of its own, and calls queue only when all are busy.
 */
final class ConnectionPool {
    /** What a pool's connections are for. */
    enum Use {
        /** Small calls, which are sent together. */
        SHARED,
        /** Large and blocking calls, one to a connection, so that no small call waits behind them. */
        EXCLUSIVE,
        /** Calls that must reach the same process as an earlier one: one connection, kept however long it idles. */
        PINNED
    }

    static final int MAX_CONNECTIONS = 8;
    static final int MAX_DISTANT_CONNECTIONS = 16;
    /** A server is distant after this many slow round trips in a row. A near one that is busy has quick ones too. */
    static final int SLOW_TRIPS_TO_BE_DISTANT = 256;

    private static final long SLOW_TRIP_NANOS = 300_000;
    /** How long calls gather behind a pipeline. Over a network, a newcomer need not wait out its whole round trip. */
    private static final long GATHER_NANOS = 100_000;
    /** How long a queued call sleeps before it looks at the pool again, if nobody wakes it or takes it along. */
    private static final long RECHECK_NANOS = Duration.ofMillis(10).toNanos();

    private final Node node;
    private final Use use;
    private final Spinner spinner;

    // All guarded by this.
    private final Deque<Call> queue = new ArrayDeque<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Set<Pipeline> pipelines = new HashSet<>();
    private @Nullable Pipeline newest;
    private int slowTrips;
    private boolean closed;

    ConnectionPool(Node node, Use use, Spinner spinner) {
        this.node = node;
        this.use = use;
        this.spinner = spinner;
    }

    /** Sends a call and settles its commands, within its time limit. */
    void run(Call call) {
        long recheck = RECHECK_NANOS;
        while (call.state != State.DONE) {
            synchronized (this) {
                State before = call.state;
                if (before == State.FOLLOWING && GaveUp.isDue(call.limit)) {
                    call.abandon();
                    return;
                }
                if (before == State.NEW || before == State.QUEUED) {
                    startOrQueue(call);
                }
            }
            State now = call.state;
            if (now == State.LEADING) {
                // A pipeline that was taken over from another leader is prepared already.
                if (requireNonNull(call.pipeline).isStartedBy(call) && !prepare(call)) {
                    break;
                }
                finish(call);
                return;
            }
            if (now == State.QUEUED) {
                call.sleep(spinner, Math.min(recheck, call.limit.remainingNanos()));
                recheck = Math.min(2 * recheck, 100 * RECHECK_NANOS);
            } else if (now == State.FOLLOWING) {
                call.sleep(spinner, call.limit.remainingNanos());
            }
        }
        call.settle();
    }

    /** Sends a call if that needs no queueing, and returns whether it did. If so, {@link #finish} must follow. */
    boolean tryStart(Call call) {
        synchronized (this) {
            if (closed || GaveUp.isDue(call.limit) || !mayStart(call)) {
                return false;
            }
            start(call);
        }
        if (prepare(call)) {
            lead(call, false);
        }
        return true;
    }

    /** Leads the call's pipeline to its end, or as far as the call's time limit allows, and settles its commands. */
    void finish(Call call) {
        if (call.state == State.LEADING) {
            lead(call, true);
        }
        if (call.state != State.ABANDONED) {
            call.settle();
        }
    }

    synchronized void closeIdle() {
        idle.forEach(Connection::close);
        idle.clear();
    }

    /** Closes the idle connections now, and the others when their pipelines end. */
    synchronized void reconnect() {
        closeIdle();
        pipelines.forEach(pipeline -> pipeline.lastOnConnection = true);
    }

    synchronized void close() {
        closed = true;
        reconnect();
        pipelines.forEach(pipeline -> pipeline.connection.close());
        queue.forEach(Call::wake);
    }

    private void startOrQueue(Call call) {
        boolean refused = closed || GaveUp.isDue(call.limit);
        if (!refused && !mayStart(call)) {
            if (call.state == State.NEW) {
                call.state = State.QUEUED;
                queue.add(call);
            }
            return;
        }
        if (call.state == State.QUEUED) {
            queue.remove(call);
        }
        if (refused) {
            call.fail(closed ? "The client for " + node + " is closed" : GaveUp.explain(node), null);
            call.complete();
        } else {
            start(call);
        }
        Call next = queue.peek();
        if (next != null && mayStart(next)) {
            next.wake();
        }
    }

    private boolean mayStart(Call call) {
        boolean shared = use == Use.SHARED;
        boolean distant = shared && slowTrips == SLOW_TRIPS_TO_BE_DISTANT;
        if (pipelines.size() >= (use == Use.PINNED ? 1 : distant ? MAX_DISTANT_CONNECTIONS : MAX_CONNECTIONS)) {
            return false;
        }
        // A newcomer may jump the queue if it takes the queue along: it is awake already, and the first in line is not.
        boolean itsTurn = queue.isEmpty() || call.equals(queue.peek()) || (shared && call.state == State.NEW);
        return itsTurn && (!shared || distant || newest == null || System.nanoTime() - newest.started >= GATHER_NANOS);
    }

    private void start(Call call) {
        newest = new Pipeline(idle.isEmpty() ? node.newConnection(spinner) : idle.pop(), call);
        pipelines.add(newest);
    }

    /** Opens the connection and takes the queue along. Returns false if the leader's call has failed instead. */
    private boolean prepare(Call leader) {
        Pipeline pipeline = requireNonNull(leader.pipeline);
        if (!connect(pipeline, leader)) {
            return false;
        }
        if (pipeline.connection.isGarnet()) {
            // No call is taken along, so that each comes through this check.
            return admitToGarnet(pipeline, leader);
        }
        if (use == Use.SHARED) {
            synchronized (this) {
                while (pipeline.hasRoom() && !queue.isEmpty()) {
                    pipeline.add(queue.remove(), State.FOLLOWING);
                }
            }
        }
        return true;
    }

    private boolean connect(Pipeline pipeline, Call leader) {
        boolean ready = false;
        try {
            if ((use != Use.PINNED && pipeline.connection.mayBeForgotten()) || !pipeline.connection.isOpen()) {
                node.open(replaceConnection(pipeline), leader.limit);
            }
            ready = true;
        } catch (GaveUp e) {
            leader.fail(GaveUp.explain(node), null);
        } catch (IOException | RuntimeException e) {
            leader.fail("Cannot connect to " + node + ": " + reason(e), e);
        } finally {
            if (!ready) {
                end(pipeline, false);
            }
        }
        return ready;
    }

    private boolean admitToGarnet(Pipeline pipeline, Call leader) {
        if (leader.commands.stream().noneMatch(Command::isConditional)) {
            return true;
        }
        leader.withhold("The server at " + node.address() + " is Garnet, whose scripts are not atomic by default, so"
                + " conditional writes and scripts are not supported on it; use Redis or Valkey");
        end(pipeline, true);
        return false;
    }

    private synchronized Connection replaceConnection(Pipeline pipeline) throws IOException {
        if (closed) {
            throw new IOException("the client is closed");
        }
        pipeline.connection.close();
        pipeline.connection = node.newConnection(spinner);
        return pipeline.connection;
    }

    private void lead(Call leader, boolean toTheEnd) {
        Pipeline pipeline = requireNonNull(leader.pipeline);
        try {
            pipeline.send(leader.limit);
            if (toTheEnd) {
                pipeline.receive(leader);
                end(pipeline, true);
            }
        } catch (GaveUp e) {
            handOver(pipeline, leader);
        } catch (IOException | RuntimeException e) {
            fail(pipeline, e);
        } catch (Error e) {
            fail(pipeline, e);
            throw e;
        }
    }

    private void handOver(Pipeline pipeline, Call leader) {
        synchronized (this) {
            for (Call call : pipeline.unanswered()) {
                if (call.state == State.FOLLOWING) {
                    if (!leader.isAnswered()) {
                        leader.abandon();
                    }
                    call.state = State.LEADING;
                    call.wake();
                    return;
                }
            }
        }
        leader.fail(GaveUp.explain(node), null);
        end(pipeline, false);
    }

    private void fail(Pipeline pipeline, Throwable failure) {
        for (Call call : pipeline.unanswered()) {
            call.fail("Lost the connection to " + node + ": " + reason(failure), failure);
        }
        end(pipeline, false);
    }

    /** Ends a pipeline, and keeps its connection only if that is sound. */
    private void end(Pipeline pipeline, boolean sound) {
        if (!sound) {
            pipeline.connection.close();
            // Unless it was an interrupt, what broke this connection has probably broken the others, maybe silently.
            if (!Thread.currentThread().isInterrupted()) {
                closeIdle();
            }
        }
        Call next;
        synchronized (this) {
            pipelines.remove(pipeline);
            if (sound) {
                boolean slow = System.nanoTime() - pipeline.started >= SLOW_TRIP_NANOS;
                slowTrips = slow ? Math.min(slowTrips + 1, SLOW_TRIPS_TO_BE_DISTANT) : 0;
            }
            if (pipeline.equals(newest)) {
                newest = null;
            }
            if (pipeline.lastOnConnection) {
                pipeline.connection.close();
            } else if (sound) {
                idle.push(pipeline.connection);
            }
            next = queue.peek();
        }
        if (next != null) {
            next.wake();
        }
        pipeline.unanswered().forEach(Call::complete);
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof JedisConnectionException || failure instanceof UncheckedIOException;
        Throwable telling = wrapper && cause != null ? cause : failure;
        String message = telling.getMessage();
        return message == null ? telling.getClass().getSimpleName() : message;
    }
}
