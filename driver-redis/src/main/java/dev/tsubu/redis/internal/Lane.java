package dev.tsubu.redis.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.redis.internal.Call.State;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A few connections to one server, and the queue of calls that wait for them. It has no thread of its own.
 *
 * <p>In a shared lane, calls queue while a flight is under way. Whoever then finds the lane free takes them all along in
 * the next. A flight that is slow no longer holds the lane: the next goes on another connection. A pilot that must
 * leave hands its flight to a passenger, so one caller's deadline or interrupt costs the others nothing.
 */
final class Lane {
    static final int MAX_CONNECTIONS = 8;
    /** How long a flight holds the lane. Calls gather meanwhile, but over a network a newcomer need not wait it out. */
    private static final long HEADWAY_NANOS = 100_000;
    /** How long a queued call sleeps before it looks at the lane again, if nobody wakes it or takes it along. */
    private static final long PATIENCE_NANOS = Duration.ofMillis(10).toNanos();

    private final Node node;
    private final boolean shared;

    // All guarded by this.
    private final Deque<Call> queue = new ArrayDeque<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Set<Flight> flights = new HashSet<>();
    private @Nullable Flight latest;
    private boolean closed;

    Lane(Node node, boolean shared) {
        this.node = node;
        this.shared = shared;
    }

    /** Sends a call and settles its commands, by its deadline. */
    void run(Call call) {
        long patience = PATIENCE_NANOS;
        while (call.state != State.DONE) {
            synchronized (this) {
                State before = call.state;
                if (before == State.ABOARD && GaveUp.isDue(call.deadline)) {
                    call.leave();
                    return;
                }
                if (before == State.NEW || before == State.QUEUED) {
                    launchOrQueue(call);
                }
            }
            State now = call.state;
            if (now == State.PILOT) {
                // A call that launched its flight is the first aboard; one that took a flight over is not.
                if (requireNonNull(call.flight).isLaunchedBy(call) && !takeOff(call)) {
                    break;
                }
                finish(call);
                return;
            }
            if (now == State.QUEUED) {
                LockSupport.parkNanos(this, Math.min(patience, call.deadline.remainingNanos()));
                patience = Math.min(2 * patience, 100 * PATIENCE_NANOS);
            } else if (now == State.ABOARD) {
                LockSupport.parkNanos(this, call.deadline.remainingNanos());
            }
        }
        call.settle();
    }

    /** Sends a call if that needs no queueing, and returns whether it did. If so, {@link #finish} must follow. */
    boolean tryStart(Call call) {
        synchronized (this) {
            if (closed || GaveUp.isDue(call.deadline) || !mayLaunch(call)) {
                return false;
            }
            launch(call);
        }
        if (takeOff(call)) {
            fly(call, false);
        }
        return true;
    }

    /** Pilots the call's flight to its end, or as far as the call's deadline allows, and settles its commands. */
    void finish(Call call) {
        if (call.state == State.PILOT) {
            fly(call, true);
        }
        if (call.state != State.LEFT) {
            call.settle();
        }
    }

    synchronized void closeIdle() {
        idle.forEach(Connection::close);
        idle.clear();
    }

    synchronized void close() {
        closed = true;
        closeIdle();
        flights.forEach(flight -> flight.connection.close());
        queue.forEach(Call::wake);
    }

    private void launchOrQueue(Call call) {
        boolean refused = closed || GaveUp.isDue(call.deadline);
        if (!refused && !mayLaunch(call)) {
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
            call.fail(closed ? "The driver for " + node + " is closed" : GaveUp.explain(node), null);
            call.complete();
        } else {
            launch(call);
        }
        Call next = queue.peek();
        if (next != null && mayLaunch(next)) {
            next.wake();
        }
    }

    private boolean mayLaunch(Call call) {
        if (flights.size() == MAX_CONNECTIONS) {
            return false;
        }
        // A newcomer may jump the queue if it takes the queue along: it is awake already, and the first in line is not.
        boolean itsTurn = queue.isEmpty() || call.equals(queue.peek()) || (shared && call.state == State.NEW);
        return itsTurn && (!shared || latest == null || System.nanoTime() - latest.launched >= HEADWAY_NANOS);
    }

    private void launch(Call call) {
        latest = new Flight(idle.isEmpty() ? new Connection() : idle.pop(), call);
        flights.add(latest);
    }

    /** Gets the connection ready, and only then boards the queue: until it is sent, a call can leave with no doubt. */
    private boolean takeOff(Call pilot) {
        Flight flight = requireNonNull(pilot.flight);
        boolean ready = false;
        try {
            if (!flight.connection.isUsable()) {
                node.open(replaceConnection(flight), pilot.deadline);
            }
            ready = true;
        } catch (GaveUp e) {
            pilot.fail(GaveUp.explain(node), null);
        } catch (IOException | RuntimeException e) {
            pilot.fail("Cannot connect to " + node + ": " + reason(e), e);
        } finally {
            if (!ready) {
                land(flight, false);
            }
        }
        if (ready && shared) {
            synchronized (this) {
                while (flight.hasRoom() && !queue.isEmpty()) {
                    flight.board(queue.remove(), State.ABOARD);
                }
            }
        }
        return ready;
    }

    private synchronized Connection replaceConnection(Flight flight) throws IOException {
        if (closed) {
            throw new IOException("the driver is closed");
        }
        flight.connection.close();
        flight.connection = new Connection();
        return flight.connection;
    }

    private void fly(Call pilot, boolean toTheEnd) {
        Flight flight = requireNonNull(pilot.flight);
        try {
            flight.send(pilot.deadline);
            if (toTheEnd) {
                flight.receive(pilot);
                land(flight, true);
            }
        } catch (GaveUp e) {
            handOver(flight, pilot);
        } catch (IOException | RuntimeException e) {
            crash(flight, e);
        } catch (Error e) {
            crash(flight, e);
            throw e;
        }
    }

    private void handOver(Flight flight, Call pilot) {
        synchronized (this) {
            for (Call call : flight.unanswered()) {
                if (call.state == State.ABOARD) {
                    if (!pilot.isAnswered()) {
                        pilot.leave();
                    }
                    call.state = State.PILOT;
                    call.wake();
                    return;
                }
            }
        }
        pilot.fail(GaveUp.explain(node), null);
        land(flight, false);
    }

    private void crash(Flight flight, Throwable failure) {
        for (Call call : flight.unanswered()) {
            call.fail("Lost the connection to " + node + ": " + reason(failure), failure);
        }
        land(flight, false);
    }

    /** Ends a flight. A connection that still owes replies is closed, so that no later call can get one of them. */
    private void land(Flight flight, boolean reusable) {
        if (!reusable) {
            flight.connection.close();
            // What broke this connection has probably broken the others, and may have done so silently.
            closeIdle();
        }
        Call next;
        synchronized (this) {
            flights.remove(flight);
            if (flight.equals(latest)) {
                latest = null;
            }
            if (reusable && !closed) {
                idle.push(flight.connection);
            }
            next = queue.peek();
        }
        if (next != null) {
            next.wake();
        }
        flight.unanswered().forEach(Call::complete);
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        Throwable telling = failure instanceof JedisConnectionException && cause != null ? cause : failure;
        String message = telling.getMessage();
        return message == null ? telling.getClass().getSimpleName() : message;
    }
}
