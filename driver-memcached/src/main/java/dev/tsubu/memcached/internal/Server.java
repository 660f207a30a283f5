package dev.tsubu.memcached.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one server, opened when a call needs one. All calls share one if replies come in order; otherwise
 * each call has one to itself.
 */
final class Server {
    private static final int MOST_EXCLUSIVE_LINKS = 16;
    // Keeps callers of a dead server from connecting in a tight loop, yet each call sees a fresh attempt.
    private static final Duration RETRY_PAUSE = Duration.ofMillis(10);

    // Firewalls and balancers forget idle connections silently, and a write into one would end as "outcome unknown".
    private static final long LONGEST_IDLE_MILLIS = Duration.ofMinutes(1).toMillis();

    private final InetSocketAddress host;
    private final Clock clock;
    private final Dialect dialect;
    private final String label;
    private final MetaProbe metaProbe;
    private final @Nullable Semaphore exclusiveLinks;
    private final Map<Link, Use> links = new HashMap<>();
    private Deadline nextAttempt = Deadline.after(Duration.ZERO);
    private boolean closed;

    Server(InetSocketAddress host, Dialect dialect, Clock clock) {
        this.clock = clock;
        this.host = host;
        this.dialect = dialect;
        label = dialect.storeName() + " at " + host.getHostString() + ":" + host.getPort();
        metaProbe = new MetaProbe(label, host);
        exclusiveLinks = dialect.repliesInOrder() ? null : new Semaphore(MOST_EXCLUSIVE_LINKS, true);
    }

    Dialect dialect() {
        return dialect;
    }

    /** Returns the server's name for messages. */
    String label() {
        return label;
    }

    /** Returns whether this link leads straight to memcached 1.6 or later, and so not to twemproxy. */
    boolean hasMetaGet(Link link, Deadline deadline) {
        return dialect == Dialect.MEMCACHED && metaProbe.allows(link, deadline);
    }

    /** Returns a link, which may still be connecting. The caller must release it. */
    Link acquire(Deadline deadline) {
        try {
            if (exclusiveLinks != null && !exclusiveLinks.tryAcquire(deadline.remainingNanos(), NANOSECONDS)) {
                throw new StoreUnavailableException(label + " kept all its connections busy until the deadline");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(label + " was not asked, because the thread is interrupted", null, e);
        }
        return join();
    }

    private synchronized Link join() {
        if (closed) {
            freePermit();
            throw new StoreUnavailableException(label + " was not asked, because the driver is closed");
        }
        for (Map.Entry<Link, Use> entry : links.entrySet()) {
            Link link = entry.getKey();
            Use use = entry.getValue();
            if (use.callers == 0 && clock.millis() - use.idleSince > LONGEST_IDLE_MILLIS) {
                link.close("was idle for too long");
            }
            if (!link.isClosed() && !link.isRetired() && (exclusiveLinks == null || use.callers == 0)) {
                use.callers++;
                return link;
            }
        }
        links.keySet().removeIf(Link::isClosed);
        Link link = new Link(label, host, dialect, nextAttempt);
        link.start();
        links.put(link, new Use());
        return link;
    }

    synchronized void release(Link link) {
        Use use = links.get(link);
        if (use != null && --use.callers == 0) {
            use.idleSince = clock.millis();
            if (link.isRetired()) {
                link.close("did not answer in time");
            }
        }
        if (!link.wasEstablished()) {
            nextAttempt = Deadline.after(RETRY_PAUSE);
        }
        freePermit();
    }

    private void freePermit() {
        if (exclusiveLinks != null) {
            exclusiveLinks.release();
        }
    }

    /** Fails the calls under way and all later ones. Returns the links, whose threads are about to end. */
    synchronized List<Link> close() {
        closed = true;
        links.keySet().forEach(link -> link.close("had not answered when the driver was closed"));
        return List.copyOf(links.keySet());
    }

    /** How many calls hold a link, and since when none has. */
    private static final class Use {
        int callers = 1;
        long idleSince;
    }
}
