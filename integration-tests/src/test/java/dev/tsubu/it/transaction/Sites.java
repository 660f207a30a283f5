package dev.tsubu.it.transaction;

import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The stores that have transactions. */
final class Sites {
    static final String ATOMIC = "dev.tsubu.it.transaction.Sites#atomic";

    private static final AtomicInteger TAGS = new AtomicInteger();

    private Sites() {}

    static Stream<Site> atomic() {
        return Stream.of(Stores.MEMORY, Stores.REDIS, Stores.CLUSTER, Stores.DRIP, Stores.DRIP_HTTP, Stores.DRIP_REDIS)
                .map(store -> store == Stores.CLUSTER
                        ? store.open(store.uri(), "{tx" + TAGS.incrementAndGet() + "}/")
                        : store.open());
    }

    /** Acts as another client does, while this thread waits. */
    static void elsewhere(Runnable action) {
        Threads.start(() -> {
                    action.run();
                    return true;
                })
                .join();
    }
}
