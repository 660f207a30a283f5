package dev.tsubu.redis.client.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls that are sent together on one connection, which carries nothing else until all are answered. One of their
 * threads at a time, the leader, does the sending and reading for all.
 */
final class Pipeline {
    /** No further call joins once a pipeline holds this much, and a larger call is sent alone. */
    static final int MAX_BYTES = 32 * 1024;

    final long started = System.nanoTime();
    Connection connection;
    /** Whether the connection is to be closed when this pipeline ends. Guarded by the pool. */
    boolean lastOnConnection;

    private final List<Call> calls = new ArrayList<>();
    private long size;
    private int encoded;
    private int answered;
    private boolean sent;

    Pipeline(Connection connection, Call leader) {
        this.connection = connection;
        add(leader, Call.State.LEADING);
    }

    boolean isStartedBy(Call call) {
        return call.equals(calls.get(0));
    }

    boolean hasRoom() {
        return size < MAX_BYTES;
    }

    void add(Call call, Call.State role) {
        calls.add(call);
        size += call.size;
        call.pipeline = this;
        call.state = role;
    }

    /** Sends what is not sent yet. */
    void send(TimeLimit limit) throws IOException {
        while (!sent) {
            while (encoded < calls.size() && !connection.needsFlush()) {
                Command command = calls.get(encoded).takeUnsent();
                if (command == null) {
                    encoded++;
                } else {
                    connection.append(command);
                }
            }
            connection.flush(limit);
            sent = encoded == calls.size();
            if (!sent && GaveUp.isDue(limit)) {
                throw new GaveUp();
            }
        }
    }

    /** Hands out the replies. A leader that has its own gives up as soon as it would have to wait for the others'. */
    void receive(Call leader) {
        for (; answered < calls.size(); answered++) {
            Call call = calls.get(answered);
            while (!call.isAnswered()) {
                call.answer(connection.read(leader.isAnswered() ? TimeLimit.PASSED : leader.limit, calls.size() > 1));
            }
            call.complete();
        }
    }

    List<Call> unanswered() {
        return calls.subList(answered, calls.size());
    }
}
