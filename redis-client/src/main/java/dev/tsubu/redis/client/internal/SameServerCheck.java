package dev.tsubu.redis.client.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that the reads and the invalidations of one address come from one server. A host name or a balancer can
 * move to another server and leave open connections on the old one. For one thread; any may close it.
 */
final class SameServerCheck {
    /** New connections reach another server than the tracked one. */
    static final class Moved extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final Node node;
    /** Null before the first check, and empty if the server does not tell. */
    private @Nullable String trackedId;

    private long openedAtLastCheck;
    private volatile @Nullable TrackingConnection probe;

    SameServerCheck(Node node) {
        this.node = node;
    }

    /** Throws {@link Moved} if a connection that was opened since the last check may have reached another server. */
    void run(TrackingConnection tracked) throws IOException {
        long opened = node.connectionsOpened();
        if (trackedId == null) {
            trackedId = idOf(tracked);
            openedAtLastCheck = opened;
            // The pools' connections may be older than a move.
            node.reconnectUnpinned();
        } else if (!trackedId.isEmpty() && opened != openedAtLastCheck) {
            // The probe counts as one.
            openedAtLastCheck = opened + 1;
            if (!idOfNewConnection().equals(trackedId)) {
                throw new Moved();
            }
        }
    }

    void close() {
        TrackingConnection open = probe;
        if (open != null) {
            open.close();
        }
    }

    private String idOfNewConnection() throws IOException {
        TrackingConnection fresh = new TrackingConnection(node, push -> {});
        probe = fresh;
        try {
            fresh.open();
            return idOf(fresh);
        } finally {
            fresh.close();
        }
    }

    private static String idOf(TrackingConnection connection) throws IOException {
        return TrackingConnection.infoLine(connection.ask(Command.control("INFO", "server")), "run_id:");
    }
}
