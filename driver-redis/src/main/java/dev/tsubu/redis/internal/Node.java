package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** One server. Small calls share connections; large ones have their own, so that no small one waits behind them. */
final class Node {
    private final HostAndPort address;
    private final Login login;
    private final Lane shared = new Lane(this, true);
    private final Lane bulk = new Lane(this, false);
    private final AtomicLong connectionsOpened = new AtomicLong();

    Node(HostAndPort address, Login login) {
        this.address = address;
        this.login = login;
    }

    /** Sends commands to several servers, and where it can, to all before it waits for any. */
    static void runAll(Map<Node, List<Command>> commands, Deadline deadline) {
        List<Call> started = new ArrayList<>();
        List<Call> postponed = new ArrayList<>();
        try {
            // These carry no passengers, who would be kept waiting by a server that they never asked.
            commands.forEach((node, its) -> {
                Call call = new Call(node, its, deadline);
                (node.bulk.tryStart(call) ? started : postponed).add(call);
            });
        } finally {
            finishFrom(0, started);
        }
        postponed.forEach(call -> call.node.run(call));
    }

    /** Sends commands once, in order, and settles each by the deadline. */
    void run(List<Command> commands, Deadline deadline) {
        run(new Call(this, commands, deadline));
    }

    /** Sends one command once, and returns its {@linkplain Command#result result}. */
    @Nullable
    Object ask(Command command, Deadline deadline) {
        run(List.of(command), deadline);
        return command.result();
    }

    void open(Connection connection, Deadline deadline) throws IOException {
        connection.open(address, login, deadline);
        connectionsOpened.incrementAndGet();
    }

    /** Returns a number that changes before any command reaches a server that has restarted. */
    long connectionsOpened() {
        return connectionsOpened.get();
    }

    HostAndPort address() {
        return address;
    }

    void closeIdle() {
        shared.closeIdle();
        bulk.closeIdle();
    }

    void close() {
        shared.close();
        bulk.close();
    }

    @Override
    public String toString() {
        return "Redis at " + address;
    }

    private void run(Call call) {
        (call.size > Flight.MAX_BYTES ? bulk : shared).run(call);
    }

    /** Finishes every call even if one runs out of memory, which would otherwise cost the rest their connections. */
    private static void finishFrom(int first, List<Call> calls) {
        if (first < calls.size()) {
            try {
                calls.get(first).node.bulk.finish(calls.get(first));
            } finally {
                finishFrom(first + 1, calls);
            }
        }
    }
}
