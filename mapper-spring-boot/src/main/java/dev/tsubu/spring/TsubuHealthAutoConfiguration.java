package dev.tsubu.spring;

import dev.tsubu.Mapper;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Adds the health indicator {@code tsubu}, which is up while every server of the {@link Mapper}'s store answers. */
@AutoConfiguration(after = TsubuAutoConfiguration.class)
@ConditionalOnClass({HealthIndicator.class, ConditionalOnEnabledHealthIndicator.class})
@ConditionalOnSingleCandidate(Mapper.class)
public final class TsubuHealthAutoConfiguration {
    TsubuHealthAutoConfiguration() {}

    @Bean
    @ConditionalOnEnabledHealthIndicator("tsubu")
    @ConditionalOnMissingBean(name = "tsubuHealthIndicator")
    HealthIndicator tsubuHealthIndicator(Mapper mapper) {
        return () -> {
            try {
                mapper.ping();
                return Health.up().build();
            } catch (RuntimeException e) {
                return Health.down(e).build();
            }
        };
    }
}
