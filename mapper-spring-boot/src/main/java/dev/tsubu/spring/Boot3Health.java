package dev.tsubu.spring;

import dev.tsubu.Mapper;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.AbstractHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** The health indicator for Spring Boot 3. The two versions have its classes in different packages. */
@ConditionalOnClass({HealthIndicator.class, ConditionalOnEnabledHealthIndicator.class})
final class Boot3Health {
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
