package dev.tsubu.spring;

import dev.tsubu.Mapper;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Import;

/**
 * Makes each generated table in the application's packages a lazy bean on the only, or the primary, {@link Mapper},
 * unless the application has a bean of that table.
 */
@AutoConfiguration(after = TsubuAutoConfiguration.class)
@ConditionalOnSingleCandidate(Mapper.class)
@Import(TableBeans.class)
public final class TsubuTablesAutoConfiguration {
    TsubuTablesAutoConfiguration() {}
}
