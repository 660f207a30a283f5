package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.DaemonThreads;
import dev.tsubu.drip.internal.spi.Read;
import dev.tsubu.drip.internal.spi.Watchable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads that wait for an entry. They are parked without a thread, and answered on threads that no write needs. */
@SuppressWarnings("CollectionUndefinedEquality") // Futures are meant to be told apart by identity.
final class Polls {
    private static final int THREADS = 8;

    private final Answers answers;
    private final Watchable watchable;
    private final int maxPolls;
    private final Semaphore places;
    private final Set<CompletableFuture<?>> watches = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = DaemonThreads.pool("drip-server-polls", THREADS);
    private volatile boolean stopped;

    Polls(Backend backend, Duration timeout, Answers answers, int maxPolls) {
        this.answers = answers;
        this.maxPolls = maxPolls;
        places = new Semaphore(maxPolls);
        watchable = backend instanceof Watchable local ? local : (after, tag) -> watch(backend, after, tag, timeout);
    }

    /** Parks a read that found nothing. It replies exactly once. */
    void park(Read read, Consumer<Reply> replyTo) {
        if (!places.tryAcquire()) {
            replyTo.accept(Reply.unavailable("The server already has " + maxPolls + " waiting reads, its limit"));
            return;
        }
        await(read, System.nanoTime() + read.maxWait().toNanos(), reply -> {
            places.release();
            replyTo.accept(reply);
        });
    }

    /** Fails the parked reads, and later ones. */
    void stop() {
        stopped = true;
        watches.forEach(watch -> watch.cancel(false));
    }

    void close() {
        threads.shutdown();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stages report through the reply.
    private void await(Read read, long end, Consumer<Reply> replyTo) {
        CompletableFuture<@Nullable Void> watch = watchable.whenWritten(read.after(), read.tag());
        watches.add(watch);
        watch.copy()
                .completeOnTimeout(null, end - System.nanoTime(), TimeUnit.NANOSECONDS)
                .whenCompleteAsync(
                        (unused, cancelled) -> {
                            watch.cancel(false);
                            watches.remove(watch);
                            lookAgain(read, end, replyTo);
                        },
                        threads);
        if (stopped) {
            watch.cancel(false);
        }
    }

    private void lookAgain(Read read, long end, Consumer<Reply> replyTo) {
        Reply reply = Reply.stopping();
        try {
            if (!stopped) {
                List<Form> lines = answers.read(read);
                if (!Answers.hasEntries(lines) && end - System.nanoTime() > 0) {
                    await(read, end, replyTo);
                    return;
                }
                reply = Reply.ok(lines);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            reply = Reply.failed(e);
        }
        replyTo.accept(reply);
    }

    /** Watches a Drip that is itself remote, which takes a thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    private static CompletableFuture<@Nullable Void> watch(
            Backend backend, long after, @Nullable String tag, Duration timeout) {
        CompletableFuture<@Nullable Void> watch = new CompletableFuture<>();
        FutureTask<?> reading = new FutureTask<>(() -> {
            try {
                return backend.read(new Read(after, tag, 1, 1, Wire.MAX_WAIT, 0, Long.MAX_VALUE), timeout);
            } finally {
                watch.complete(null);
            }
        });
        watch.whenComplete((unused, cancelled) -> reading.cancel(true));
        DaemonThreads.named("drip-server-watch").newThread(reading).start();
        return watch;
    }
}
