package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import dev.tsubu.spring.shop.ShopApplication;
import dev.tsubu.testkit.TestServer;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import redis.clients.jedis.Jedis;

/** The cache as an application has it: switched on by a property, and called through annotations. */
class CacheConfigurationTest {
    private static final Account ADA = new Account(1, "ada@example.com");

    @Configuration(proxyBeanMethods = false)
    @EnableCaching
    static class Caching {}

    static class Directory {
        private final AccountTable source;

        Directory(AccountTable source) {
            this.source = source;
        }

        @Cacheable(cacheNames = "accounts", sync = true)
        public Optional<Account> find(long id) {
            return source.get(id);
        }

        @CachePut(cacheNames = "accounts", key = "#result.id")
        public Account save(Account account) {
            return source.put(account);
        }

        @CacheEvict(cacheNames = "accounts", allEntries = true)
        public void refresh() {}
    }

    @AutoClose
    private final TestServer redis = TestServer.redis();

    @AutoClose
    private final Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000);

    private final ApplicationContextRunner bare =
            new ApplicationContextRunner().withUserConfiguration(ShopApplication.class);
    private final ApplicationContextRunner enabled = bare.withUserConfiguration(Caching.class)
            .withPropertyValues("tsubu.cache.enabled=true", "tsubu.url=" + redis.uri() + "?timeout=30s");

    @Test
    void annotationsUseTheStore() {
        enabled.withBean(Directory.class).run(context -> {
            Directory directory = context.getBean(Directory.class);
            AccountTable source = context.getBean(AccountTable.class);
            assertThat(directory.find(1)).isEmpty();
            source.put(ADA);
            assertThat(directory.find(1)).as("the cached absence").isEmpty();

            directory.save(ADA);
            source.delete(1L);
            assertThat(directory.find(1)).contains(ADA);
            assertThat(admin.ttl("tsubu.cache.accounts:long=1")).isBetween(3_000L, 3_600L);
            assertThat(admin.ttl("tsubu.cache.accounts:generation")).isEqualTo(-1);

            directory.refresh();
            assertThat(directory.find(1)).isEmpty();
        });
    }

    @Test
    void eachCacheCanHaveItsTtlFromAFileOrTheEnvironment() {
        enabled.withPropertyValues("tsubu.cache.ttl=2h", "tsubu.cache.ttls.byEmail=3h", "tsubu.cache.ttls.topTen=4h")
                .withInitializer(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource(
                                "test-systemEnvironment",
                                Map.of("TSUBU_CACHE_TTLS_TOPTEN", "5h", "TSUBU_CACHE_TTLS_HOMEPAGE", "6h"))))
                .run(context -> Map.of("other", 2, "byEmail", 3, "topTen", 5, "home-page", 6)
                        .forEach((name, hours) -> {
                            context.getBean(CacheManager.class).getCache(name).put(1, "value");

                            assertThat(admin.ttl("tsubu.cache." + name + ":int=1"))
                                    .isBetween(hours * 3_600L - 600, hours * 3_600L);
                        }));
    }

    @Test
    void thereIsNoCacheUnlessItIsEnabled() {
        bare.withPropertyValues("tsubu.url=memory:")
                .run(context -> assertThat(context).doesNotHaveBean(CacheManager.class));
        enabled.withPropertyValues("tsubu.cache.enabled=on")
                .run(context -> assertThat(context).hasSingleBean(CacheManager.class));
    }

    @Test
    void enabledCacheWithoutAMapperStopsTheStart() {
        bare.withPropertyValues("tsubu.cache.enabled=true")
                .run(context -> assertThat(context).getFailure().hasMessageContaining(Mapper.class.getName()));
    }

    @ParameterizedTest
    @CsvSource({
        "tsubu.cache.enabled=ture, tsubu.cache.enabled",
        "tsubu.cache.ttl=0, tsubu.cache.ttl must be",
        "tsubu.cache.ttls.users=-1s, tsubu.cache.ttls.users must be",
        "tsubu.url=memory:?format=data-model, format"
    })
    void badSettingStopsTheStart(String setting, String cause) {
        enabled.withPropertyValues(setting)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(cause));
    }

    @Test
    void foreignBytesAreAMissAndAreReplaced() {
        enabled.run(context -> {
            Cache cache = context.getBean(CacheManager.class).getCache("c");
            for (String key : new String[] {"tsubu.cache.c:int=1", "tsubu.cache.c:generation"}) {
                cache.put(1, "old");
                admin.set(key, "not a row");

                assertThat(cache.get(1)).isNull();
                assertThat(cache.get(1, () -> "new")).isEqualTo("new");
                assertThat(cache.get(1).get()).isEqualTo("new");
            }
        });
    }

    @Test
    void fullStoreFailsNoCallAndKeepsNoOldValue() {
        enabled.run(context -> {
            Cache cache = context.getBean(CacheManager.class).getCache("c");
            cache.put(1, "old");
            cache.put(2, "old");
            admin.configSet("maxmemory", "1");

            cache.put(1, "new");
            assertThat(cache.get(1)).isNull();
            cache.clear();
            assertThat(cache.get(2, () -> "new")).isEqualTo("new");
        });
    }

    @Test
    void deadStoreIsAMissWithSyncAndFailsEveryOtherCall() {
        enabled.run(context -> {
            Cache cache = context.getBean(CacheManager.class).getCache("c");
            redis.kill();

            Callers.assertShareOneLoad(cache);
            assertThatThrownBy(() -> cache.get(1)).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> cache.put(1, "new")).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> cache.evict(1)).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(cache::clear).isInstanceOf(StoreUnavailableException.class);
        });
    }
}
