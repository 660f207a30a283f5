package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.increment;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Driver;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A program that interrupts some callers of a driver again and again, and fails if the others notice. */
final class InterruptStorm {
    private InterruptStorm() {}

    /** Takes a URI, and "platform" or "virtual". */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        try (Driver driver = open(arguments[0])) {
            run(driver, arguments[1].equals("virtual") ? virtualThreads() : Thread::new);
        }
    }

    private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    /** The values span several reads, so that leaders are interrupted in the middle of replies too. */
    private static void run(Driver driver, ThreadFactory threads) {
        List<String> values = IntStream.range(0, 8)
                .mapToObj(id -> (id + " ").repeat(1 + id * 10_000))
                .toList();
        IntStream.range(0, 8).forEach(id -> put(driver, "value" + id, values.get(id)));
        IntStream.range(0, 4).forEach(id -> put(driver, "counter" + id, "0"));
        AtomicInteger interrupted = new AtomicInteger();

        try (Load bystanders = new Load(threads, 4, id -> {
                    assertThat(increment(driver, "counter" + id)).isTrue();
                    assertThat(get(driver, "value" + id)).isEqualTo(values.get(id));
                });
                Load victims = new Load(threads, 4, id -> {
                    try {
                        assertThat(get(driver, "value" + (4 + id))).isEqualTo(values.get(4 + id));
                    } catch (StoreUnavailableException e) {
                        assertThat(Thread.interrupted()).isTrue();
                        interrupted.incrementAndGet();
                    }
                })) {
            await(() -> {
                victims.interruptAll();
                return interrupted.get() >= 500;
            });
            bystanders.awaitSteps(10);
        }
    }
}
