package dev.tsubu.examples.web;

import static org.awaitility.Awaitility.await;

import dev.tsubu.MapperListener;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.scheduling.config.Task;
import org.springframework.scheduling.config.TaskExecutionOutcome.Status;

/** The running service, and what a test needs to look behind it. */
final class Blog implements AutoCloseable {
    private final String url;
    private final Consumer<GenericApplicationContext> setUp;
    private final AtomicReference<Runnable> afterSlugLookup = new AtomicReference<>();
    private final AtomicInteger names = new AtomicInteger();
    private ConfigurableApplicationContext context;
    private List<Client> regulars;

    Blog(String url) {
        this(url, context -> {});
    }

    Blog(String url, Consumer<GenericApplicationContext> setUp) {
        this.url = url;
        this.setUp = setUp;
        start();
    }

    private void start() {
        MapperListener listener = new MapperListener() {
            @Override
            public void onCall(String table, String operation, Duration took, Throwable failure) {
                if (table.equals("article") && operation.equals("find")) {
                    Optional.ofNullable(afterSlugLookup.getAndSet(null)).ifPresent(Runnable::run);
                }
            }
        };
        SpringApplication application = new SpringApplication(WebApplication.class);
        application.addInitializers((GenericApplicationContext fresh) -> {
            fresh.registerBean(MapperListener.class, () -> listener);
            setUp.accept(fresh);
        });
        context = application.run(
                "--tsubu.url=" + url,
                // So it runs once at the start, and then only when a test says so.
                "--blog.cleanup-every=1h",
                "--server.port=0",
                "--logging.level.root=error",
                "--spring.main.banner-mode=off");
        await("the first clean-up")
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> cleanup().getLastExecutionOutcome().status(),
                        List.of(Status.SUCCESS, Status.ERROR)::contains);
    }

    void restart() {
        context.close();
        start();
    }

    URI uri(String path) {
        return URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** Returns a word that no test has used. */
    String newName() {
        return "name" + names.incrementAndGet();
    }

    Client guest() {
        return new Client(this, null, null);
    }

    Client newUser() {
        String name = newName();
        return guest().loggedInBy(guest().register(name, name + "@example.com").expect(201));
    }

    /** Returns four users whom tests share, since hashing a password is slow. */
    List<Client> regulars() {
        if (regulars == null) {
            regulars = Stream.generate(this::newUser).limit(4).toList();
        }
        return regulars;
    }

    void cleanUp() {
        cleanup().getRunnable().run();
    }

    private Task cleanup() {
        return bean(ScheduledTaskHolder.class)
                .getScheduledTasks()
                .iterator()
                .next()
                .getTask();
    }

    /** Holds the next request that has found an article by its slug, until {@code action} has run. */
    void afterNextSlugLookup(Runnable action) {
        afterSlugLookup.set(action);
    }

    @Override
    public void close() {
        context.close();
    }
}
