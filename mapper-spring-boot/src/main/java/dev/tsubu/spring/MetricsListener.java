package dev.tsubu.spring;

import dev.tsubu.MapperException;
import dev.tsubu.MapperListener;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter.MeterProvider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Records what a mapper does in Micrometer. No tag holds a key, so the number of meters is bounded. */
final class MetricsListener implements MapperListener {
    private final MeterProvider<Timer> operations;
    private final MeterProvider<Counter> failures;
    private final MeterProvider<Counter> warnings;
    private final Counter retries;
    private final MeterProvider<Timer> upkeep;

    MetricsListener(MeterRegistry registry) {
        operations =
                Timer.builder("tsubu.operations").description("Calls of tables").withRegistry(registry);
        failures = Counter.builder("tsubu.failures")
                .description("Calls of tables that threw")
                .withRegistry(registry);
        warnings = Counter.builder("tsubu.warnings")
                .description("Problems that no caller was told of")
                .withRegistry(registry);
        retries = Counter.builder("tsubu.transaction.retries")
                .description("Times that the function of a transaction ran again")
                .register(registry);
        upkeep = Timer.builder("tsubu.upkeep")
                .description("Background jobs that look after indexes")
                .withRegistry(registry);
    }

    @Override
    public void onCall(String table, String operation, Duration took, @Nullable Throwable thrown) {
        // That is how a cache loses a race, which none of its callers sees.
        Throwable failure = thrown instanceof CacheRows.Changed ? null : thrown;
        Tags tags = Tags.of("operation", operation, "outcome", outcome(failure), "table", table);
        operations.withTags(tags).record(took);
        if (failure != null) {
            failures.withTags(tags).increment();
        }
    }

    @Override
    public void onWarning(String table, String message, @Nullable Throwable cause) {
        warnings.withTag("table", table).increment();
    }

    @Override
    public void onTransactionRetry() {
        retries.increment();
    }

    @Override
    public void onUpkeep(String table, String job, Duration took, @Nullable Throwable failure) {
        // Not "job", which Prometheus sets itself.
        upkeep.withTags("outcome", outcome(failure), "table", table, "task", job)
                .record(took);
    }

    private static String outcome(@Nullable Throwable failure) {
        if (failure instanceof MapperException) {
            return failure.getClass().getSimpleName();
        }
        return failure == null ? "success" : "error";
    }
}
