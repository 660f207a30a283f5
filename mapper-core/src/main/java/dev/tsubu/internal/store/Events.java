package dev.tsubu.internal.store;

import dev.tsubu.MapperListener;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts one table's calls, and tells the listener of them. */
public final class Events {
    private final String kind;
    private final String table;
    private final Duration timeout;
    private final @Nullable MapperListener listener;

    Events(String table, Settings settings) {
        this("table", table, settings);
    }

    /** Takes the word that messages use in place of "table". */
    public Events(String kind, String table, Settings settings) {
        this.kind = kind;
        this.table = table;
        this.timeout = settings.timeout();
        this.listener = settings.listener();
    }

    /** Runs a call that is about the row of {@code key}, or about no one row if that is null. */
    public <T> T call(String operation, @Nullable Object key, Function<Call, T> body) {
        Call call = new Call(kind, table, operation, key, timeout, () -> {});
        if (listener == null) {
            return body.apply(call);
        }
        long start = System.nanoTime();
        Throwable failure = null;
        try {
            return body.apply(call);
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        } finally {
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            Throwable thrown = failure;
            tell(to -> to.onCall(table, operation, took, thrown));
        }
    }

    public void warn(String message, @Nullable Throwable cause) {
        if (listener == null) {
            System.getLogger("dev.tsubu").log(Level.WARNING, "Table '" + table + "': " + message, cause);
        }
        tell(to -> to.onWarning(table, message, cause));
    }

    public void transactionRetry() {
        tell(MapperListener::onTransactionRetry);
    }

    public void upkeep(String job, Duration took, @Nullable Throwable failure) {
        tell(to -> to.onUpkeep(table, job, took, failure));
    }

    public void progress(Call call, long done) {
        tell(to -> to.onProgress(table, call.operation(), done));
    }

    private void tell(Consumer<MapperListener> event) {
        if (listener != null) {
            try {
                event.accept(listener);
            } catch (RuntimeException ignored) {
                // A broken listener must not make a stored write look failed.
            }
        }
    }
}
