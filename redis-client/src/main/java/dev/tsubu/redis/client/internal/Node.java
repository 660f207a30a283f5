package dev.tsubu.redis.client.internal;

import dev.tsubu.redis.client.internal.ConnectionPool.Use;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One server, with a pool of connections for each {@link Use}. */
final class Node {
    private final Address address;
    private final Login login;
    private final Network network;
    private final Dialer dialer;
    private final ConnectionPool shared;
    private final ConnectionPool exclusive;
    private final ConnectionPool pinned;
    private final List<ConnectionPool> pools;
    private final AtomicLong opened = new AtomicLong();

    Node(Address address, Login login, Transport transport) {
        this.address = address;
        this.login = login;
        network = transport.network();
        dialer = new Dialer(address, transport);
        shared = new ConnectionPool(this, Use.SHARED, network.spinners().get());
        exclusive = new ConnectionPool(this, Use.EXCLUSIVE, network.spinners().get());
        pinned = new ConnectionPool(this, Use.PINNED, network.spinners().get());
        pools = List.of(shared, exclusive, pinned);
    }

    /** Sends commands to several servers, and where it can, to all before it waits for any. */
    static void runAll(Map<Node, List<Command>> commands, TimeLimit limit) {
        List<Call> started = new ArrayList<>();
        List<Call> postponed = new ArrayList<>();
        try {
            // No other call joins these, as it would be kept waiting by a server that it never asked.
            commands.forEach((node, its) -> {
                Call call = new Call(node, its, limit);
                (node.exclusive.tryStart(call) ? started : postponed).add(call);
            });
        } finally {
            finishFrom(0, started);
        }
        postponed.forEach(call -> call.node.run(call));
    }

    /** Sends commands once, in order, and settles each within the limit. */
    void run(List<Command> commands, TimeLimit limit) {
        run(new Call(this, commands, limit));
    }

    /** Sends one command once, and returns its {@linkplain Command#result result}. */
    @Nullable
    Object ask(Command command, TimeLimit limit) {
        run(List.of(command), limit);
        return command.result();
    }

    /** Returns a connection that is yet to be {@linkplain #open opened}. */
    Connection newConnection(Spinner spinner) {
        return new Connection(network.nanoTime(), spinner);
    }

    void open(Connection connection, TimeLimit limit) throws IOException {
        dialer.dial(connection, limit);
        login.perform(connection, limit);
        opened.incrementAndGet();
    }

    /** Returns how many connections have ever been opened. */
    long connectionsOpened() {
        return opened.get();
    }

    Address address() {
        return address;
    }

    void closeIdle() {
        pools.forEach(ConnectionPool::closeIdle);
    }

    /** Makes all later calls use new connections, and lets calls under way finish. */
    void reconnect() {
        pools.forEach(ConnectionPool::reconnect);
    }

    /** Does the same, except to a scan, which would have to start again. */
    void reconnectUnpinned() {
        shared.reconnect();
        exclusive.reconnect();
    }

    void close() {
        pools.forEach(ConnectionPool::close);
    }

    @Override
    public String toString() {
        return "Redis at " + address;
    }

    private void run(Call call) {
        // The last command, as ASKING may stand before the caller's own.
        ConnectionPool pool =
                switch (call.commands.get(call.commands.size() - 1).use()) {
                    case SHARED -> call.size > Pipeline.MAX_BYTES ? exclusive : shared;
                    case EXCLUSIVE -> exclusive;
                    case PINNED -> pinned;
                };
        pool.run(call);
    }

    /** Finishes every call even if one runs out of memory, which would otherwise cost the rest their connections. */
    private static void finishFrom(int first, List<Call> calls) {
        if (first < calls.size()) {
            try {
                calls.get(first).node.exclusive.finish(calls.get(first));
            } finally {
                finishFrom(first + 1, calls);
            }
        }
    }
}
