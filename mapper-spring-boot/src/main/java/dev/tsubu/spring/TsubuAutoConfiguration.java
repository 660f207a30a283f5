package dev.tsubu.spring;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/**
 * Opens a {@link Mapper} on the property {@code tsubu.url}, unless the application has one, and closes it with the
 * context. It reports to every {@link MapperListener} bean, and logs its warnings.
 */
@AutoConfiguration
@ConditionalOnProperty(TsubuAutoConfiguration.URL)
public final class TsubuAutoConfiguration {
    static final String URL = "tsubu.url";

    TsubuAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    Mapper tsubuMapper(Environment environment, ObjectProvider<MapperListener> beans) {
        return Mapper.builder(environment.getRequiredProperty(URL))
                .listener(Listeners.of(beans))
                .build();
    }
}
