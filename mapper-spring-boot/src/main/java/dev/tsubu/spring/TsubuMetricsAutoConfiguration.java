package dev.tsubu.spring;

import dev.tsubu.MapperListener;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Adds the {@link MapperListener} bean {@code tsubuMetrics}. It records calls, warnings, retries of transactions and
 * upkeep in meters whose names start with {@code tsubu}, and logs the warnings. Near cache beans get meters too.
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
        return new Listeners(List.of(new MetricsListener(registry), new WarningLog()));
    }
}
