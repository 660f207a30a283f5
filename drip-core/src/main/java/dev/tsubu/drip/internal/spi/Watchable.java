package dev.tsubu.drip.internal.spi;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A {@link Backend} in this process, which can tell of writes so that a read waits without a thread. */
public interface Watchable {
    /**
     * Returns a future that completes when a read after a key should look again: at once if there is an entry with the
     * tag after it, else when one is written, the horizon moves or the backend closes or fails. It never completes
     * exceptionally. Cancel it to stop watching.
     *
     * <p>It completes on a writer's thread: do anything more than hand work to an executor elsewhere.
     */
    CompletableFuture<@Nullable Void> whenWritten(long after, @Nullable String tag);
}
