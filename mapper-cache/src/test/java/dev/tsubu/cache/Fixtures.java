package dev.tsubu.cache;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import redis.clients.jedis.Jedis;

/** What the tests share. Their timeouts are ones that a healthy server always meets. */
final class Fixtures {
    static final long ROOMY = 1 << 20;
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final Duration PROMISED_LAG = Duration.ofSeconds(1);

    private Fixtures() {}

    static Mapper open(String uri) {
        return Mapper.builder(uri).timeout(PATIENCE).build();
    }

    static Jedis admin(TestServer server) {
        return new Jedis("127.0.0.1", server.port(), (int) PATIENCE.toMillis());
    }

    /** Reads a key until the cache answers by itself, and returns that answer. */
    static <K, R> Optional<R> hit(NearCache<K, R> cache, K key) {
        Deadline deadline = Deadline.after(PATIENCE);
        while (!deadline.hasPassed()) {
            long before = cache.hits();
            Optional<R> row = cache.get(key);
            if (cache.hits() > before) {
                return row;
            }
            sleep(Duration.ofMillis(1));
        }
        throw new AssertionError("The cache never kept " + key);
    }

    static void await(BooleanSupplier condition) {
        for (Deadline deadline = Deadline.after(PATIENCE); !condition.getAsBoolean(); sleep(Duration.ofMillis(5))) {
            if (deadline.hasPassed()) {
                throw new AssertionError("Waited in vain");
            }
        }
    }

    /** Lets at least this much time pass. */
    static void sleep(Duration time) {
        for (Deadline end = Deadline.after(time); !end.hasPassed(); ) {
            LockSupport.parkNanos(end.remainingNanos());
        }
    }

    static long trackingThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("tsubu-redis-tracking"))
                .count();
    }

    /** Collects warnings, and can act between a miss's reply and its way into the cache. */
    static final class Listener implements MapperListener {
        final List<String> warnings = new CopyOnWriteArrayList<>();
        final List<String> calls = new CopyOnWriteArrayList<>();
        private volatile Runnable afterNextCall = () -> {};

        Mapper open(String uri) {
            return Mapper.builder(uri).timeout(PATIENCE).listener(this).build();
        }

        void afterNextCall(Runnable action) {
            afterNextCall = action;
        }

        @Override
        public void onCall(String table, String operation, Duration took, Throwable failure) {
            calls.add(operation);
            Runnable action = afterNextCall;
            afterNextCall = () -> {};
            action.run();
        }

        @Override
        public void onWarning(String table, String message, Throwable cause) {
            warnings.add(table + ": " + message);
        }
    }
}
