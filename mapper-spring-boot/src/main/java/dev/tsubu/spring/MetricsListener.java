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

/** Records a mapper's calls and warnings in Micrometer. No tag holds a key, so the number of meters is bounded. */
final class MetricsListener implements MapperListener {
    private final MeterProvider<Timer> operations;
    private final MeterProvider<Counter> failures;
    private final MeterProvider<Counter> warnings;

    MetricsListener(MeterRegistry registry) {
        operations =
                Timer.builder("tsubu.operations").description("Calls of tables").withRegistry(registry);
        failures = Counter.builder("tsubu.failures")
                .description("Calls of tables that threw")
                .withRegistry(registry);
        warnings = Counter.builder("tsubu.warnings")
                .description("Problems that no caller was told of")
                .withRegistry(registry);
    }

    @Override
    public void onCall(String table, String operation, Duration took, @Nullable Throwable failure) {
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

    private static String outcome(@Nullable Throwable failure) {
        if (failure instanceof MapperException) {
            return failure.getClass().getSimpleName();
        }
        return failure == null ? "success" : "error";
    }
}
