package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.DripException;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.DaemonThreads;
import dev.tsubu.drip.internal.spi.PagedBackend;
import dev.tsubu.redis.client.internal.Replies;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells blocked readers when to look again. One thread follows the stream on one connection for all of them, and only
 * while there are any. It wakes those whose tag was written, and all whenever it may have missed something.
 */
final class Wakeups {
    /** How long it takes to notice what {@code XREAD} does not tell: a compaction, or a server that has gone silent. */
    private static final Duration SLICE = Duration.ofSeconds(1);

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    /** No tag is empty, so this can stand for all entries. */
    private static final String ANY = "";

    private final Calls calls;
    private final Duration timeout;
    private final Map<String, Set<Waiter>> waiters = new HashMap<>();
    private @Nullable Thread follower;
    private boolean wanted;
    private boolean closed;

    Wakeups(Calls calls, Duration timeout) {
        this.calls = calls;
        this.timeout = timeout;
    }

    /** Registers a reader, which must look at the stream after this and before it waits, or it could miss an entry. */
    synchronized Waiter register(@Nullable String tag) {
        Waiter waiter = new Waiter(Objects.requireNonNullElse(tag, ANY));
        waiters.computeIfAbsent(waiter.tag, unused -> new HashSet<>()).add(waiter);
        return waiter;
    }

    synchronized void close() {
        closed = true;
        if (follower != null) {
            follower.interrupt();
        }
        wakeAll();
    }

    private synchronized void ensureFollowing() {
        wanted = true;
        if (closed) {
            wakeAll();
        } else if (follower == null) {
            follower = DaemonThreads.named("drip-redis-follower").newThread(this::follow);
            follower.start();
        }
    }

    private void follow() {
        try {
            Bounds seen = catchUp(null);
            do {
                calls.awaitEntry(seen.lastKey(), SLICE, timeout);
                seen = catchUp(seen);
            } while (isStillWanted());
        } catch (DripException e) {
            // Readers learn of the failure from their own next look. The pause keeps them from spinning if that works.
            pause();
        } finally {
            stopFollowing();
        }
    }

    private Bounds catchUp(@Nullable Bounds seen) {
        List<?> arguments = seen == null ? List.of(0, 0) : List.of(seen.lastKey(), Backend.MAX_BATCH);
        List<?> reply = calls.run(StreamScript.WRITTEN, arguments, timeout);
        Bounds now = new Bounds(Replies.number(reply.get(0)), Replies.number(reply.get(1)));
        boolean skippedSome = Replies.number(reply.get(2)) == 1;
        if (seen == null || skippedSome || now.horizon() != seen.horizon() || now.lastKey() < seen.lastKey()) {
            wakeAll();
        } else if (now.lastKey() > seen.lastKey()) {
            wake(ANY);
            ScriptReplies.tags(reply.get(3)).forEach(this::wake);
        }
        return now;
    }

    /** Stays for a round after the last reader has left, since readers mostly come straight back. */
    private synchronized boolean isStillWanted() {
        boolean stay = !closed && (wanted || !waiters.isEmpty());
        wanted = !waiters.isEmpty();
        return stay;
    }

    private synchronized void stopFollowing() {
        follower = null;
        wakeAll();
    }

    private static void pause() {
        try {
            Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void wake(String tag) {
        waiters.getOrDefault(tag, Set.of()).forEach(waiter -> waiter.woken.countDown());
    }

    private synchronized void wakeAll() {
        waiters.keySet().forEach(this::wake);
    }

    private synchronized void remove(Waiter waiter) {
        waiters.computeIfPresent(waiter.tag, (tag, same) -> same.remove(waiter) && same.isEmpty() ? null : same);
    }

    /** One reader's place among the waiting. */
    final class Waiter implements AutoCloseable {
        private final String tag;
        private final CountDownLatch woken = new CountDownLatch(1);

        private Waiter(String tag) {
            this.tag = tag;
        }

        /** Returns when the reader should look again, or {@code wait} has passed. */
        void await(Duration wait) {
            ensureFollowing();
            try {
                woken.await(wait.toNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                throw PagedBackend.interrupted(e);
            }
        }

        @Override
        public void close() {
            remove(this);
        }
    }
}
