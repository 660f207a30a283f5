package dev.tsubu.redis.client.internal;

import dev.tsubu.redis.client.internal.NoReply.Fate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes commands to their servers. It alone sends anything twice, and never a write that may have been applied.
 * Thread-safe. {@link RedisUri#open} makes one.
 */
public final class RedisClient implements AutoCloseable {
    /** A command that found no master is tried again at once, and then again after a fresh look for the master. */
    private static final int MAX_MISSES = 2;
    /** Enough for MOVED, ASK and NOSCRIPT in a row. After that the nodes disagree, and need time. */
    private static final int ROUNDS_WITHOUT_PAUSE = 4;

    private static final int MAX_PAUSE_MILLIS = 50;

    private final Topology topology;

    RedisClient(Topology topology) {
        this.topology = topology;
    }

    /** Settles one command within the limit, and returns it. A failure is recorded in the command, not thrown. */
    public Command run(Command command, TimeLimit limit) {
        run(List.of(command), limit);
        return command;
    }

    /** Settles every command within the limit. A failure is recorded in its command, not thrown. */
    public void run(List<Command> commands, TimeLimit limit) {
        List<Command> pending = commands;
        int misses = 0;
        for (int round = 1; !pending.isEmpty(); round++) {
            try {
                if (misses == MAX_MISSES) {
                    topology.refresh(limit);
                    misses++;
                }
                topology.send(pending, limit);
            } catch (RedisException e) {
                NoReply unsent = new NoReply(Fate.UNSENT, String.valueOf(e.getMessage()), e.getCause());
                pending.forEach(command -> command.settle(null, null, unsent));
                return;
            }
            List<Command> again = new ArrayList<>();
            boolean missed = false;
            for (Command command : pending) {
                if (missedItsMaster(command)) {
                    missed = true;
                    if (!command.isInDoubt() && misses < MAX_MISSES) {
                        again.add(command.key() == null ? command : command.at(null));
                    }
                } else if (command.reply() instanceof ErrorReply error && prepareResend(command, error)) {
                    again.add(command);
                }
            }
            if (missed) {
                misses++;
                topology.suspect();
            }
            if (!again.isEmpty() && round >= ROUNDS_WITHOUT_PAUSE) {
                long millis = Math.min(round - ROUNDS_WITHOUT_PAUSE + 1, MAX_PAUSE_MILLIS);
                LockSupport.parkNanos(Math.min(TimeUnit.MILLISECONDS.toNanos(millis), limit.remainingNanos()));
            }
            pending = again.isEmpty() || GaveUp.isDue(limit) ? List.of() : again;
        }
    }

    /**
     * Sends a command that has no key and changes no data to every master, and returns it settled for each.
     *
     * @throws RedisException if nobody tells who the masters are
     */
    public List<Command> askMasters(TimeLimit limit, String... arguments) {
        return askEach(topology.masters(limit), limit, arguments);
    }

    /**
     * Returns one key on each master, and one in a slot that has no master if there is such a slot.
     *
     * @param prefix what the keys start with. It has no hash tag
     * @throws RedisException if nobody tells who the masters are
     */
    public List<byte[]> keyOnEachMaster(byte[] prefix, TimeLimit limit) {
        return topology.keyOnEachMaster(prefix, limit);
    }

    /** Starts a walk over the keys with a prefix: those of one Redis type, or all for null. */
    public KeyScan scan(byte[] prefix, @Nullable String type) {
        return new KeyScan(this, topology, prefix, type);
    }

    /** Starts to track the keys with these prefixes. It connects when a read needs it, and the caller closes it. */
    public Tracking track(List<byte[]> prefixes, Tracking.Listener listener) {
        return new Tracking(topology, prefixes, listener);
    }

    /** Returns whether keys are spread over slots, so that one command cannot take any two of them. */
    public boolean isSharded() {
        return topology.isSharded();
    }

    /** Returns whether another server can take over from a master that fails. */
    public boolean canFailOver() {
        return topology.canFailOver();
    }

    /** Closes every connection. Calls under way and later calls fail. */
    @Override
    public void close() {
        topology.close();
    }

    List<Command> askEach(List<Node> nodes, TimeLimit limit, String... arguments) {
        List<Command> commands =
                nodes.stream().map(node -> Command.control(arguments).at(node)).toList();
        run(commands, limit);
        return commands;
    }

    /** Returns whether the command got no reply, or reached a master that has become a replica. */
    private static boolean missedItsMaster(Command command) {
        Node from = command.triedAt();
        if (from != null && command.failedWith("READONLY")) {
            // A failover may have given the host's name to another server, which only a new connection finds.
            from.reconnect();
            return true;
        }
        return command.reply() instanceof NoReply lost && lost.fate() != Fate.WITHHELD;
    }

    /** Returns whether the server turned the command away unexecuted, and expects it again. */
    private boolean prepareResend(Command command, ErrorReply error) {
        Node from = command.triedAt();
        if (from == null) {
            return false;
        }
        switch (error.code()) {
            case "MOVED", "ASK" -> {
                return command.at(topology.follow(error, from)).target() != null;
            }
            case "NOSCRIPT" -> {
                command.at(null).includeSource();
                return true;
            }
            case "TRYAGAIN" -> {
                return command.at(null).waitsForSlot();
            }
            case "CLUSTERDOWN" -> {
                from.closeIdle();
                topology.suspect();
                return false;
            }
            default -> {
                return false;
            }
        }
    }
}
