package dev.tsubu.redis.client.internal;

import static dev.tsubu.redis.client.internal.TrackingConnection.accepted;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks a tracked server whether it still serves reads, and about the changes for which it sends no invalidation: in a
 * cluster, who holds which slots, and elsewhere, whether databases were swapped. For one thread.
 */
final class Heartbeat {
    private static final byte[] PTTL = Command.bytes("PTTL");

    private final TrackingConnection connection;
    private final Command read;
    private final boolean sharded;
    private boolean mayAskInfo = true;

    /** Takes a key that the user may read. A PING would not do: a master that is cut off from its cluster answers that. */
    Heartbeat(TrackingConnection connection, byte[] key, boolean sharded) {
        this.connection = connection;
        this.read = Command.read(PTTL, key);
        this.sharded = sharded;
    }

    /** Returns the server's state. If that differs from the last beat's, any key may have changed. */
    Set<String> beat() throws IOException {
        if (!sharded && !mayAskInfo) {
            requireServed(connection.ask(read));
            return Set.of();
        }
        Command state = sharded ? Command.control("CLUSTER", "SLOTS") : Command.control("INFO", "commandstats");
        List<@Nullable Object> replies = connection.askAll(List.of(read, state));
        requireServed(replies.get(0));
        if (sharded) {
            return Replies.list(accepted("CLUSTER SLOTS", replies.get(1))).stream()
                    .map(Heartbeat::rangeAndMaster)
                    .collect(Collectors.toSet());
        }
        mayAskInfo = !(replies.get(1) instanceof ErrorReply);
        return mayAskInfo ? Set.of(TrackingConnection.infoLine(replies.get(1), "cmdstat_swapdb:")) : Set.of();
    }

    private static void requireServed(@Nullable Object reply) throws IOException {
        if (!(reply instanceof ErrorReply error && Set.of("MOVED", "ASK").contains(error.code()))) {
            accepted("PTTL", reply);
        }
    }

    private static String rangeAndMaster(Object item) {
        // The first slot, the last slot, then the master's host, port and id.
        List<?> range = Replies.list(item);
        return range.get(0) + "-" + range.get(1) + " "
                + Replies.text(Replies.list(range.get(2)).get(2));
    }
}
