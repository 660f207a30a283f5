package dev.tsubu.redis.internal;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Takes commands to their servers. It alone sends anything twice, and never a write that may have been applied. */
final class Router {
    /** A command without a reply is tried again at once, and then again after a fresh look for its master. */
    private static final int MAX_LOSSES = 2;
    /** Enough for MOVED, ASK and NOSCRIPT in a row. After that the nodes disagree, and need time. */
    private static final int ROUNDS_WITHOUT_PAUSE = 4;

    private static final int MAX_PAUSE_MILLIS = 50;

    private final Topology topology;

    Router(Topology topology) {
        this.topology = topology;
    }

    /** Returns the {@linkplain Command#result result} of one command. */
    @Nullable
    Object ask(Command command, Deadline deadline) {
        run(List.of(command), deadline);
        return command.result();
    }

    /** Settles every command by the deadline. A failure is recorded in its command, not thrown. */
    void run(List<Command> commands, Deadline deadline) {
        List<Command> pending = commands;
        int losses = 0;
        for (int round = 1; !pending.isEmpty(); round++) {
            try {
                if (losses == MAX_LOSSES) {
                    topology.refresh(deadline);
                    losses++;
                }
                send(pending, deadline);
            } catch (StoreUnavailableException e) {
                NoReply unsent = new NoReply(false, String.valueOf(e.getMessage()), e.getCause());
                pending.forEach(command -> command.settle(null, unsent));
                return;
            }
            List<Command> again = new ArrayList<>();
            boolean lost = false;
            for (Command command : pending) {
                if (command.reply() instanceof NoReply) {
                    lost = true;
                    if (!command.isInDoubt() && losses < MAX_LOSSES) {
                        again.add(command.key() == null ? command : command.at(null));
                    }
                } else if (command.reply() instanceof JedisDataException error && prepareResend(command, error)) {
                    again.add(command);
                }
            }
            if (lost) {
                losses++;
                topology.suspect();
            }
            if (!again.isEmpty() && round >= ROUNDS_WITHOUT_PAUSE) {
                long millis = Math.min(round - ROUNDS_WITHOUT_PAUSE + 1, MAX_PAUSE_MILLIS);
                pause(Math.min(TimeUnit.MILLISECONDS.toNanos(millis), deadline.remainingNanos()));
            }
            pending = again.isEmpty() || GaveUp.isDue(deadline) ? List.of() : again;
        }
    }

    /** Sleeps, unless or until the thread is interrupted. */
    static void pause(long nanos) {
        LockSupport.parkNanos(nanos);
    }

    /** Returns whether the server turned the command away unexecuted, and expects it again. */
    private boolean prepareResend(Command command, JedisDataException error) {
        Node from = command.triedAt();
        if (error instanceof JedisRedirectionException redirection
                && topology instanceof Cluster cluster
                && from != null) {
            command.at(cluster.follow(redirection, from));
            return true;
        }
        if (error instanceof JedisNoScriptException) {
            command.includeSource();
            command.at(null);
            return true;
        }
        if (from != null && (Replies.isError(error, "READONLY") || Replies.isError(error, "CLUSTERDOWN"))) {
            // A failover may have given the host's name to another server, which only a new connection finds.
            from.closeIdle();
            topology.suspect();
        }
        if (Replies.isError(error, "TRYAGAIN")) {
            command.at(null);
            return true;
        }
        return false;
    }

    private void send(List<Command> commands, Deadline deadline) {
        Command first = commands.get(0);
        if (!(topology instanceof Cluster) || (commands.size() == 1 && first.target() == null)) {
            topology.masterOf(first.key(), deadline).run(commands, deadline);
            return;
        }
        Map<Node, List<Command>> byNode = new LinkedHashMap<>();
        for (Command command : commands) {
            Node target = command.target();
            Node node = target == null ? topology.masterOf(command.key(), deadline) : target;
            List<Command> its = byNode.computeIfAbsent(node, key -> new ArrayList<>());
            if (command.reply() instanceof JedisAskDataException) {
                its.add(Command.control("ASKING"));
            }
            its.add(command);
        }
        if (byNode.size() == 1) {
            byNode.forEach((node, its) -> node.run(its, deadline));
        } else {
            Node.runAll(byNode, deadline);
        }
    }
}
