package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.DuplicateKeyException;
import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.Table;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.cache.NearCache;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import dev.tsubu.testkit.TestServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

class AutoConfigurationTest {
    @Model(realName = "note")
    record Note(@Key String id) {}

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {}

    @Configuration(proxyBeanMethods = false)
    static class OwnMapper {
        @Bean
        Mapper mapper(MapperListener tsubuMetrics) {
            return Mapper.builder("memory:")
                    .clock(Clock.systemUTC())
                    .listener(tsubuMetrics)
                    .build();
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class Near {
        @Bean
        NearCache<Long, Account> hotAccounts(AccountTable accounts) {
            return NearCache.of(accounts, 64 << 20);
        }
    }

    private final ApplicationContextRunner bare =
            new ApplicationContextRunner().withUserConfiguration(Application.class);
    private final ApplicationContextRunner inMemory = bare.withPropertyValues("tsubu.url=memory:");

    @Test
    void withoutAUrlThereIsNoMapper() {
        bare.run(context -> assertThat(context).doesNotHaveBean(Mapper.class).doesNotHaveBean("tsubuHealthIndicator"));
    }

    @Test
    void mapperClosesWithTheContext() {
        AtomicReference<Mapper> mapper = new AtomicReference<>();
        inMemory.run(context -> {
            mapper.set(context.getBean(Mapper.class));
            mapper.get().ping();
        });

        assertThatThrownBy(mapper.get()::ping).hasMessageContaining("closed");
    }

    @Test
    void badUrlStopsTheStartWithoutShowingThePassword() {
        bare.withPropertyValues("tsubu.url=nosuch://:secret@host")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasMessageContaining("nosuch")
                        .hasMessageNotContaining("secret"));
    }

    @Test
    void ownMapperReplacesTheBeanAndKeepsHealthAndMetrics() {
        inMemory.withUserConfiguration(OwnMapper.class)
                .withBean(SimpleMeterRegistry.class)
                .run(context -> {
                    assertThat(context)
                            .hasSingleBean(Mapper.class)
                            .doesNotHaveBean("tsubuMapper")
                            .hasBean("tsubuHealthIndicator");
                    AutoConfigurationTest_NoteTable.open(context.getBean(Mapper.class))
                            .get("a");

                    assertThat(context.getBean(MeterRegistry.class)
                                    .get("tsubu.operations")
                                    .timer()
                                    .count())
                            .isOne();
                });
    }

    @Test
    void healthIsDownOnceAnyMapperIsClosed() {
        bare.withBean("main", Mapper.class, () -> Mapper.open("memory:"), bean -> bean.setPrimary(true))
                .withBean("second", Mapper.class, () -> Mapper.open("memory:"))
                .run(context -> {
                    HealthIndicator health = context.getBean("tsubuHealthIndicator", HealthIndicator.class);
                    assertThat(health.health().getStatus()).isEqualTo(Status.UP);

                    context.getBean("second", Mapper.class).close();

                    assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
                });
    }

    @Test
    void healthCanBeSwitchedOff() {
        inMemory.withPropertyValues("management.health.tsubu.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean("tsubuHealthIndicator"));
    }

    @Test
    void worksWithoutActuatorOrMicrometer() {
        // Hiding Actuator's classes does not hide its list of auto-configurations, so ours are named.
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        TsubuAutoConfiguration.class,
                        TsubuHealthAutoConfiguration.class,
                        TsubuMetricsAutoConfiguration.class))
                .withPropertyValues("tsubu.url=memory:")
                .withClassLoader(new FilteredClassLoader("io.micrometer.core", "org.springframework.boot.health"))
                .run(context -> assertThat(context)
                        .hasSingleBean(Mapper.class)
                        .doesNotHaveBean("tsubuHealthIndicator")
                        .doesNotHaveBean("tsubuMetrics"));
    }

    @Test
    void callsAreMeasuredByTableOperationAndOutcomeDespiteABrokenListener() {
        MapperListener broken = new MapperListener() {
            @Override
            public void onCall(String table, String operation, Duration took, Throwable failure) {
                throw new IllegalStateException();
            }
        };
        inMemory.withBean(MapperListener.class, () -> broken)
                .withBean(SimpleMeterRegistry.class)
                .run(context -> {
                    Table<String, Note> notes = AutoConfigurationTest_NoteTable.open(context.getBean(Mapper.class));
                    notes.insert(new Note("a"));
                    notes.insert(new Note("b"));
                    assertThatThrownBy(() -> notes.insert(new Note("a"))).isInstanceOf(DuplicateKeyException.class);

                    MeterRegistry registry = context.getBean(MeterRegistry.class);
                    assertThat(registry.get("tsubu.operations")
                                    .tags("table", "note", "operation", "insert", "outcome", "success")
                                    .timer()
                                    .count())
                            .isEqualTo(2);
                    assertThat(registry.get("tsubu.failures")
                                    .tags("table", "note", "operation", "insert", "outcome", "DuplicateKeyException")
                                    .counter()
                                    .count())
                            .isOne();
                });
    }

    @Test
    void nearCacheBeansAreMeasured() {
        inMemory.withUserConfiguration(Near.class)
                .withBean(SimpleMeterRegistry.class)
                .run(context -> {
                    @SuppressWarnings("unchecked")
                    NearCache<Long, Account> cache = context.getBean(NearCache.class);
                    context.getBean(AccountTable.class).put(new Account(1, "ada@example.com"));
                    List.of(1L, 1L, 1L, 1L, 2L).forEach(cache::get);

                    MeterRegistry registry = context.getBean(MeterRegistry.class);
                    assertThat(List.of("hits", "misses", "size", "memory"))
                            .map(meter -> registry.get("tsubu.nearcache." + meter)
                                    .tags("name", "hotAccounts", "table", "account")
                                    .meter()
                                    .measure()
                                    .iterator()
                                    .next()
                                    .getValue())
                            .containsExactly(3.0, 2.0, 1.0, (double) cache.bytes());
                });
    }

    @Test
    void retriesOfTransactionsAreCounted() {
        inMemory.withBean(SimpleMeterRegistry.class).run(context -> {
            Mapper mapper = context.getBean(Mapper.class);
            AccountTable accounts = context.getBean(AccountTable.class);
            Iterator<String> rivals = List.of("a@example.com", "b@example.com").iterator();

            mapper.useTransaction(tx -> {
                tx.get(accounts, 1L);
                if (rivals.hasNext()) {
                    Account rival = new Account(1, rivals.next());
                    CompletableFuture.runAsync(() -> accounts.put(rival)).join();
                }
                tx.put(accounts, new Account(1, "ada@example.com"));
            });

            assertThat(context.getBean(MeterRegistry.class)
                            .get("tsubu.transaction.retries")
                            .counter()
                            .count())
                    .isEqualTo(2);
        });
    }

    @Test
    void upkeepIsTimedByTableTaskAndOutcome() throws InterruptedException {
        try (TestServer redis = TestServer.redis()) {
            BlockingQueue<Boolean> succeeded = new LinkedBlockingQueue<>();
            MapperListener watcher = new MapperListener() {
                @Override
                public void onUpkeep(String table, String job, Duration took, Throwable failure) {
                    succeeded.add(failure == null);
                }
            };
            MeterRegistry registry = new SimpleMeterRegistry();
            try (Mapper mapper = Mapper.builder(redis.uri() + "?timeout=30s")
                    .listener(new Listeners(List.of(new MetricsListener(registry), watcher)))
                    .build()) {
                AccountTable.open(mapper);
                assertThat(succeeded.take()).isTrue();
                redis.kill();
                while (succeeded.take()) {
                    // This one ended before the server did.
                }
            }

            assertThat(registry.get("tsubu.upkeep")
                            .tags("table", "account", "task", "expiry")
                            .timers())
                    .allMatch(timer -> timer.count() > 0)
                    .extracting(timer -> timer.getId().getTag("outcome"))
                    .containsExactlyInAnyOrder("success", "StoreUnavailableException");
        }
    }

    @Test
    void warningsAreAllCountedButLoggedSparingly() {
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.tsubu");
        logger.setFilter(line -> !logged.add(line.getMessage()));
        MeterRegistry registry = new SimpleMeterRegistry();
        MapperListener listener = new TsubuMetricsAutoConfiguration().tsubuMetrics(registry);

        listener.onWarning("note", "first trouble", null);
        listener.onWarning("note", "second trouble", null);

        assertThat(registry.get("tsubu.warnings").tag("table", "note").counter().count())
                .isEqualTo(2);
        logger.setFilter(null);
        assertThat(logged).containsExactly("Table 'note': first trouble");
    }
}
