package dev.tsubu.it;

import dev.tsubu.MapperListener;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A listener that keeps what it hears. */
public final class Heard implements MapperListener {
    public final List<String> calls = new CopyOnWriteArrayList<>();
    public final List<String> warnings = new CopyOnWriteArrayList<>();
    public final List<Long> progress = new CopyOnWriteArrayList<>();

    @Override
    public void onCall(String table, String operation, Duration took, Throwable failure) {
        calls.add(table + "." + operation
                + (failure == null ? "" : " " + failure.getClass().getSimpleName()));
    }

    @Override
    public void onWarning(String table, String message, Throwable cause) {
        warnings.add(message);
    }

    @Override
    public void onProgress(String table, String operation, long done) {
        progress.add(done);
    }
}
