package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a server has the command {@code mg}. twemproxy hangs up on it, which would fail the other calls on a
 * shared connection, so the probe has a connection of its own.
 */
final class MetaProbe {
    private static final List<byte[]> KEY = List.of("tsubu#probe".getBytes(US_ASCII));
    // One hang-up may be the network's, and to take it for a "no" would make updates clear their rows' expiry.
    private static final int HANG_UPS_THAT_MEAN_NO = 3;

    private final String label;
    private final InetSocketAddress host;
    private final ReentrantLock probing = new ReentrantLock();
    private volatile @Nullable Finding finding;

    /** What was found while {@code link} was in use. After that, another program may listen at the address. */
    private record Finding(Link link, boolean hasMetaGet) {}

    MetaProbe(String label, InetSocketAddress host) {
        this.label = label;
        this.host = host;
    }

    /** Returns whether {@code mg} may be sent on {@code link}, or throws if the server cannot be asked. */
    boolean allows(Link link, Deadline deadline) {
        Finding known = finding;
        if (known != null && known.link().equals(link)) {
            return known.hasMetaGet();
        }
        lock(deadline);
        try {
            known = finding;
            if (known == null || !known.link().equals(link)) {
                known = new Finding(link, probe(deadline));
                finding = known;
            }
            return known.hasMetaGet();
        } finally {
            probing.unlock();
        }
    }

    private boolean probe(Deadline deadline) {
        for (int i = 0; i < HANG_UPS_THAT_MEAN_NO; i++) {
            Link own = new Link(label, host, Dialect.MEMCACHED, Deadline.after(Duration.ZERO));
            own.start();
            try {
                own.awaitItems(own.readWithExpiry(KEY, false, deadline), deadline);
                return true;
            } catch (StoreUnavailableException e) {
                boolean hungUp = own.wasEstablished() && !own.isRetired();
                if (!hungUp) {
                    throw e;
                }
            } finally {
                own.close("has been probed");
            }
        }
        return false;
    }

    private void lock(Deadline deadline) {
        try {
            if (!probing.tryLock(deadline.remainingNanos(), NANOSECONDS)) {
                throw new StoreUnavailableException(label + " did not answer in time");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(label + " was not asked, because the thread is interrupted", null, e);
        }
    }
}
