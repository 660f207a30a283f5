package dev.tsubu.spring;

import dev.tsubu.MapperListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;

/** Several listeners as one. What one of them throws is ignored, as the mapper would, and does not deafen the rest. */
record Listeners(List<MapperListener> all) implements MapperListener {
    /** Returns the application's listeners, with one that logs warnings. */
    static Listeners of(ObjectProvider<MapperListener> beans) {
        List<MapperListener> all = new ArrayList<>(beans.orderedStream().toList());
        // Only the bean of the metrics is of this class.
        if (all.stream().noneMatch(Listeners.class::isInstance)) {
            all.add(new WarningLog());
        }
        return new Listeners(all);
    }

    @Override
    public void onCall(String table, String operation, Duration took, @Nullable Throwable failure) {
        tell(listener -> listener.onCall(table, operation, took, failure));
    }

    @Override
    public void onWarning(String table, String message, @Nullable Throwable cause) {
        tell(listener -> listener.onWarning(table, message, cause));
    }

    @Override
    public void onTransactionRetry() {
        tell(MapperListener::onTransactionRetry);
    }

    @Override
    public void onUpkeep(String table, String job, Duration took, @Nullable Throwable failure) {
        tell(listener -> listener.onUpkeep(table, job, took, failure));
    }

    @Override
    public void onProgress(String table, String operation, long done) {
        tell(listener -> listener.onProgress(table, operation, done));
    }

    private void tell(Consumer<MapperListener> event) {
        for (MapperListener listener : all) {
            try {
                event.accept(listener);
            } catch (RuntimeException ignored) {
                // A listener's fault must not change the outcome of a call.
            }
        }
    }
}
