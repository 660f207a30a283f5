package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.internal.spi.DaemonThreads;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Lends connections until a deadline, and keeps the idle ones. */
final class Links {
    // A socket's own timeout covers neither sending nor a reply that trickles in.
    private static final ScheduledExecutorService ALARMS = DaemonThreads.timer("drip-redis-deadlines");

    private final Settings settings;
    private final Deque<Link> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    Links(Settings settings) {
        this.settings = settings;
    }

    /** Runs {@code work} on an open link to a node, and breaks the link if it is still at it when the time ends. */
    <T> T use(InetSocketAddress node, long end, Function<Link, T> work) {
        Link link = take(node);
        AtomicBoolean settled = new AtomicBoolean();
        Future<?> alarm = ALARMS.schedule(
                () -> {
                    if (!settled.getAndSet(true)) {
                        link.close();
                    }
                },
                end - System.nanoTime(),
                TimeUnit.NANOSECONDS);
        boolean opened = link.isUsable();
        try {
            if (!opened) {
                link.open();
                opened = true;
            }
            return work.apply(link);
        } finally {
            alarm.cancel(false);
            if (!settled.getAndSet(true) && opened && link.isUsable()) {
                idle.addFirst(link);
            } else {
                link.close();
            }
            if (closed) {
                close();
            }
        }
    }

    /** Closes the idle links now, and the others as they come back. */
    void close() {
        closed = true;
        discardIdle();
    }

    void discardIdle() {
        for (Link link = idle.poll(); link != null; link = idle.poll()) {
            link.close();
        }
    }

    private Link take(InetSocketAddress node) {
        for (Link link = idle.poll(); link != null; link = idle.poll()) {
            if (link.node().equals(node) && !link.isStale()) {
                return link;
            }
            link.close();
        }
        return new Link(node, settings);
    }
}
