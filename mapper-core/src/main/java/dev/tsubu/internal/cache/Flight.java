package dev.tsubu.internal.cache;

import dev.tsubu.internal.store.Call;
import dev.tsubu.spi.Item;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's load of one key, which others may wait for. */
final class Flight<R> {
    private final Thread pilot = Thread.currentThread();
    private final CompletableFuture<Supplier<Optional<R>>> result = new CompletableFuture<>();
    private final long created;
    private volatile @Nullable Start start;

    Flight(long ticket) {
        this.created = ticket;
    }

    /**
     * Notes that the flight is about to ask the source.
     *
     * @param placeholder what reserves the key, or null if the cache is down
     */
    void start(long ticket, @Nullable Item placeholder) {
        start = new Start(ticket, placeholder);
    }

    /** Returns whether the source is asked only after a call that drew this ticket began. */
    boolean startsAfter(long ticket) {
        Start started = start;
        return started == null || started.ticket() > ticket;
    }

    /** Returns whether the landed flight found its row in the cache, by a read that may be older than this ticket. */
    boolean foundCachedBefore(long ticket) {
        return start == null && created <= ticket;
    }

    /** Returns whether the cache still holds this flight's placeholder, so that no invalidation has come since. */
    boolean reserved(@Nullable Item found) {
        Item placeholder = placeholder();
        return placeholder != null && found != null && Arrays.equals(placeholder.value(), found.value());
    }

    /** Returns whether the flight went ahead without the cache. */
    boolean isBlind() {
        return start != null && placeholder() == null;
    }

    @Nullable
    Item placeholder() {
        Start started = start;
        return started == null ? null : started.placeholder();
    }

    void land(Supplier<Optional<R>> copies) {
        result.complete(copies);
    }

    void fail(Throwable failure) {
        result.completeExceptionally(failure);
    }

    /** Waits as long as the source takes, and throws what it threw. */
    @SuppressWarnings("UnusedException") // A waiter gets the very exception that the loader got.
    Optional<R> await(Call call) {
        if (!result.isDone() && pilot.equals(Thread.currentThread())) {
            throw new IllegalStateException(call.message("the load function asked the cache for a key it is loading"));
        }
        try {
            return result.get().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw call.interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new IllegalStateException(call.message("the load that it waited for failed"), e.getCause());
        }
    }

    private record Start(long ticket, @Nullable Item placeholder) {}
}
