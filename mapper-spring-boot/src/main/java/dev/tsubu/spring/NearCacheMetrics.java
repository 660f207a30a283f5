package dev.tsubu.spring;

import dev.tsubu.cache.NearCache;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;

/** Gives each {@link NearCache} bean its meters as it is made, so that a lazy one stays lazy. */
@ConditionalOnClass(NearCache.class)
final class NearCacheMetrics implements BeanPostProcessor {
    private final ObjectProvider<MeterRegistry> registries;

    NearCacheMetrics(ObjectProvider<MeterRegistry> registries) {
        this.registries = registries;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof NearCache<?, ?> cache) {
            register(cache, Tags.of("name", name, "table", cache.tableName()), registries.getObject());
        }
        return bean;
    }

    private static void register(NearCache<?, ?> cache, Tags tags, MeterRegistry registry) {
        FunctionCounter.builder("tsubu.nearcache.hits", cache, NearCache::hits)
                .description("Keys that a near cache answered by itself")
                .tags(tags)
                .register(registry);
        FunctionCounter.builder("tsubu.nearcache.misses", cache, NearCache::misses)
                .description("Keys that a near cache asked the store for")
                .tags(tags)
                .register(registry);
        Gauge.builder("tsubu.nearcache.size", cache, NearCache::size)
                .description("Rows in a near cache")
                .tags(tags)
                .register(registry);
        Gauge.builder("tsubu.nearcache.memory", cache, NearCache::bytes)
                .description("How much of its limit a near cache uses")
                .baseUnit("bytes")
                .tags(tags)
                .register(registry);
    }
}
