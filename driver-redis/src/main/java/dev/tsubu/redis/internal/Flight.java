package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls that are sent together on one connection, which carries nothing else until all are answered. One of their
 * threads at a time, the pilot, does the sending and reading for all.
 */
final class Flight {
    /** No further call boards once a flight holds this much, and a larger call flies alone. */
    static final int MAX_BYTES = 32 * 1024;

    private static final Deadline PASSED = Deadline.after(Duration.ZERO);

    final long launched = System.nanoTime();
    Connection connection;

    private final List<Call> calls = new ArrayList<>();
    private long size;
    private int encoded;
    private int answered;
    private boolean sent;

    Flight(Connection connection, Call pilot) {
        this.connection = connection;
        board(pilot, Call.State.PILOT);
    }

    boolean isLaunchedBy(Call call) {
        return call.equals(calls.get(0));
    }

    boolean hasRoom() {
        return size < MAX_BYTES;
    }

    void board(Call call, Call.State role) {
        calls.add(call);
        size += call.size;
        call.flight = this;
        call.state = role;
    }

    /** Sends what is not sent yet. */
    void send(Deadline deadline) throws IOException {
        while (!sent) {
            while (encoded < calls.size() && !connection.needsFlush()) {
                Command command = calls.get(encoded).takeUnsent();
                if (command == null) {
                    encoded++;
                } else {
                    connection.append(command);
                }
            }
            connection.flush(deadline);
            sent = encoded == calls.size();
            if (!sent && GaveUp.isDue(deadline)) {
                throw new GaveUp();
            }
        }
    }

    /** Hands out the replies. A pilot that has its own gives up as soon as it would have to wait for the others'. */
    void receive(Call pilot) {
        for (; answered < calls.size(); answered++) {
            Call call = calls.get(answered);
            while (!call.isAnswered()) {
                call.answer(connection.read(pilot.isAnswered() ? PASSED : pilot.deadline, calls.size() > 1));
            }
            call.complete();
        }
    }

    List<Call> unanswered() {
        return calls.subList(answered, calls.size());
    }
}
