package dev.tsubu.spring;

import dev.tsubu.MapperListener;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Adds the {@link MapperListener} bean {@code tsubuMetrics}. It records calls, warnings, retries of transactions and
 * upkeep in meters whose names start with {@code tsubu}. Each near cache that is a bean gets meters too.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean(MeterRegistry.class)
@Import(NearCacheMetrics.class)
public final class TsubuMetricsAutoConfiguration {
    TsubuMetricsAutoConfiguration() {}

    @Bean
    MapperListener tsubuMetrics(MeterRegistry registry) {
        return new MetricsListener(registry);
    }
}
