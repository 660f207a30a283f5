package dev.tsubu.spring;

import dev.tsubu.Mapper;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Import;

/** Adds the health indicator {@code tsubu}, which is up while {@link Mapper#ping} succeeds on every mapper bean. */
@AutoConfiguration(after = TsubuAutoConfiguration.class)
@ConditionalOnBean(Mapper.class)
@Import({Boot3Health.class, Boot4Health.class})
public final class TsubuHealthAutoConfiguration {
    static final String NAME = "tsubu";
    static final String BEAN = "tsubuHealthIndicator";

    TsubuHealthAutoConfiguration() {}

    static void pingAll(ObjectProvider<Mapper> mappers) {
        mappers.orderedStream().forEach(Mapper::ping);
    }
}
