package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Tracking;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.WatchSupport.Listener;
import dev.tsubu.spi.WatchSupport.Watch;
import dev.tsubu.spi.WatchSupport.Watched;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The open watches of one driver. They share one {@link Tracking}, and so one connection to each master. Redis cannot
 * take a prefix off a connection, so the tracking starts afresh whenever a watch opens or closes.
 */
final class Watches implements Tracking.Listener {
    private final RedisClient client;
    private final List<PrefixWatch> open = new CopyOnWriteArrayList<>();
    private volatile @Nullable Tracking tracking;
    private boolean closed;

    Watches(RedisClient client) {
        this.client = client;
    }

    synchronized Watch add(byte[] prefix, Listener listener) {
        PrefixWatch watch = new PrefixWatch(prefix, listener);
        open.add(watch);
        restart();
        return watch;
    }

    synchronized void close() {
        closed = true;
        restart();
    }

    @Override
    public void changed(byte[] key) {
        open.forEach(watch -> watch.listener.changed(key));
    }

    @Override
    public void allChanged() {
        open.forEach(watch -> watch.listener.allChanged());
    }

    private synchronized void remove(PrefixWatch watch) {
        if (open.remove(watch)) {
            restart();
        }
    }

    private void restart() {
        Tracking last = tracking;
        tracking = null;
        if (last != null) {
            last.close();
        }
        if (!closed && !open.isEmpty()) {
            tracking = client.track(open.stream().map(watch -> watch.prefix).toList(), this);
        }
    }

    private final class PrefixWatch implements Watch {
        private final byte[] prefix;
        private final Listener listener;

        PrefixWatch(byte[] prefix, Listener listener) {
            this.prefix = prefix;
            this.listener = listener;
        }

        @Override
        public List<Watched> getAll(List<byte[]> keys, Deadline deadline) {
            // In this order: a tracking that lacks this prefix was made after the watch had left the list.
            Tracking current = tracking;
            return LeasedReads.read(client, open.contains(this) ? current : null, keys, deadline);
        }

        @Override
        public @Nullable String refusal() {
            Tracking current = tracking;
            return current == null ? null : current.refusal();
        }

        @Override
        public void close() {
            remove(this);
        }
    }
}
