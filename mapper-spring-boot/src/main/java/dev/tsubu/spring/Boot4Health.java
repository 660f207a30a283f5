package dev.tsubu.spring;

import dev.tsubu.Mapper;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** The health indicator for Spring Boot 4. The two versions have its classes in different packages. */
@ConditionalOnClass({HealthIndicator.class, ConditionalOnEnabledHealthIndicator.class})
final class Boot4Health {
    @Bean(TsubuHealthAutoConfiguration.BEAN)
    @ConditionalOnEnabledHealthIndicator(TsubuHealthAutoConfiguration.NAME)
    @ConditionalOnMissingBean(name = TsubuHealthAutoConfiguration.BEAN)
    HealthIndicator indicator(ObjectProvider<Mapper> mappers) {
        return new AbstractHealthIndicator("Tsubu health check failed") {
            @Override
            protected void doHealthCheck(Health.Builder health) {
                TsubuHealthAutoConfiguration.pingAll(mappers);
                health.up();
            }
        };
    }
}
