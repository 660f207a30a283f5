package dev.tsubu.spring;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * With {@code tsubu.cache.enabled=true}, adds the {@link CacheManager} {@code tsubuCacheManager} on the store of the
 * only, or the primary, {@link Mapper}.
 *
 * <p>It has no other condition. Without such a mapper the application does not start, where it would otherwise cache in
 * a map of its own process.
 */
@AutoConfiguration(
        beforeName = {
            "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration",
            "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration"
        })
@Conditional(TsubuCacheAutoConfiguration.Enabled.class)
public final class TsubuCacheAutoConfiguration {
    TsubuCacheAutoConfiguration() {}

    @Bean
    StoreCacheManager tsubuCacheManager(
            Mapper mapper, ObjectProvider<MapperListener> listeners, ApplicationContext context) {
        return new StoreCacheManager(
                mapper,
                CacheTtls.of(context.getEnvironment()),
                new CachedTypes(GeneratedTables.ofApplication(context.getAutowireCapableBeanFactory(), context)),
                Listeners.of(listeners));
    }

    /** Reads the property as a boolean. {@code @ConditionalOnProperty} would take "on", or a slip, for false. */
    static final class Enabled implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata unused) {
            return Binder.get(context.getEnvironment())
                    .bind("tsubu.cache.enabled", Boolean.class)
                    .map(Boolean.TRUE::equals)
                    .orElse(false);
        }
    }
}
