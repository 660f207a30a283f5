package dev.tsubu.memcached.internal;

import dev.tsubu.MapperException;
import dev.tsubu.spi.Deadline;
import org.jspecify.annotations.Nullable;

/**
 * One call's work for one server. A call starts all its batches and then finishes them all, so that its servers work
 * at the same time. Neither step throws for a failure of the store: the batch keeps it.
 */
abstract class Batch {
    private static final int MOST_ATTEMPTS = 3;

    final Server server;
    final Deadline deadline;
    private @Nullable Link link;
    private boolean sent;

    Batch(Server server, Deadline deadline) {
        this.server = server;
        this.deadline = deadline;
    }

    /** Sends the work that is left. If this throws, no write was sent. */
    abstract void send(Link link);

    /** Waits for the replies. If this throws, no write was sent. */
    abstract void receive(Link link);

    /** Records a failure of all the work that is left. */
    abstract void fail(MapperException failure);

    /** Returns whether some of the work failed and changed nothing, so that it may be tried again. */
    abstract boolean hasWorkLeft();

    final void start() {
        link = null;
        sent = false;
        try {
            link = server.acquire(deadline);
            send(link);
            sent = true;
        } catch (MapperException e) {
            fail(e);
        }
    }

    final void finish() {
        for (int attempt = 1; link != null; attempt++) {
            Link used = link;
            try {
                if (sent) {
                    receive(used);
                }
            } catch (MapperException e) {
                fail(e);
            } finally {
                server.release(used);
            }
            boolean lost = used.isClosed() && used.wasEstablished() && !used.isRetired();
            if (!lost || attempt == MOST_ATTEMPTS || !hasWorkLeft()) {
                return;
            }
            start();
        }
    }
}
