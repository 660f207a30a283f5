package dev.tsubu.spring;

import dev.tsubu.MapperListener;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/**
 * Adds the {@link MapperListener} bean {@code tsubuMetrics}. It records the timer {@code tsubu.operations} and the counter
 * {@code tsubu.failures} by table, operation and outcome, and the counter {@code tsubu.warnings} by table.
 */
@AutoConfiguration(
        afterName = "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration")
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean(MeterRegistry.class)
public final class TsubuMetricsAutoConfiguration {
    TsubuMetricsAutoConfiguration() {}

    @Bean
    MapperListener tsubuMetrics(MeterRegistry registry) {
        return new MetricsListener(registry);
    }
}
