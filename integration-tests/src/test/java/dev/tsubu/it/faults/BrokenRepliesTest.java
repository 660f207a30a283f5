package dev.tsubu.it.faults;

import static dev.tsubu.it.faults.Deployment.PATIENCE;
import static dev.tsubu.it.faults.Deployment.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.it.Threads;
import dev.tsubu.it.faults.Client.Promise;
import dev.tsubu.it.faults.Deployment.Store;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables behind a network that drops, delays and cuts replies. */
class BrokenRepliesTest {
    private static final Duration TIMEOUT = Duration.ofMillis(200);

    @ParameterizedTest
    @EnumSource
    void everyOutcomeKeepsItsPromiseThroughSixtyFaults(Store store) {
        runThroughFaults(store, 60);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void everyOutcomeKeepsItsPromiseThroughAThousandFaults(Store store) {
        runThroughFaults(store, 1_000);
    }

    @ParameterizedTest
    @EnumSource
    void noLaterCallReceivesALateReply(Store store) {
        try (Deployment deployment = Deployment.start(store);
                Mapper mapper = deployment.open(TIMEOUT)) {
            Table<String, Ledger> table = LedgerTable.open(mapper);
            eventually(() -> table.putAll(Client.FIXED));
            Duration delay = TIMEOUT.multipliedBy(3);
            for (FaultProxy proxy : deployment.proxies()) {
                proxy.setDelay(delay);
                proxy.failNextReply(Fault.DELAY);
            }

            for (int round = 0; round < 2; round++) {
                // The second round lasts until the last of the late replies is due.
                Deadline due = Deadline.after(delay.multipliedBy(round));
                do {
                    for (Ledger row : Client.FIXED) {
                        assertThat(eventually(() -> table.get(row.name()))).contains(row);
                    }
                } while (!due.hasPassed());
            }
            assertThat(deployment.faults()).isEqualTo(deployment.proxies().size());
        }
    }

    /** Runs until there were that many faults, and as many right answers straight after a failed write. */
    private static void runThroughFaults(Store store, int faults) {
        List<Mapper> mappers = new ArrayList<>();
        try (Deployment deployment = Deployment.start(store);
                Mapper patient = deployment.open(PATIENCE)) {
            Table<String, Ledger> table = LedgerTable.open(patient);
            table.putAll(Client.FIXED);
            table.putAll(Client.COUNTERS);
            // Clients share mappers, so that replies could be mixed up; several mappers wait out faults side by side.
            Stream.generate(() -> deployment.open(TIMEOUT)).limit(8).forEach(mappers::add);
            AtomicLong recoveries = new AtomicLong();
            List<Client> clients = IntStream.range(0, 24)
                    .mapToObj(i -> new Client(LedgerTable.open(mappers.get(i % mappers.size())), i, recoveries))
                    .toList();
            for (int i = 0; i < deployment.proxies().size(); i++) {
                deployment.proxies().get(i).setDelay(TIMEOUT.plusMillis(50));
                deployment.proxies().get(i).failAtRandom(i, 0.08);
            }

            Threads.race(clients.size(), thread -> {
                while (deployment.faults() < faults || recoveries.get() < faults) {
                    clients.get(thread).callAtRandom();
                }
                return thread;
            });

            deployment.proxies().forEach(FaultProxy::heal);
            assertPromisesKept(table, clients);
        } finally {
            mappers.forEach(Mapper::close);
        }
    }

    private static void assertPromisesKept(Table<String, Ledger> table, List<Client> clients) {
        Map<Long, Long> counted = Client.COUNTERS.stream()
                .flatMap(counter -> table.get(counter.name()).orElseThrow().entries().stream())
                .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
        for (Client client : clients) {
            Set<String> created = table.getAll(client.creations.keySet()).keySet();
            Set<String> left = table.getAll(client.deletions.keySet()).keySet();

            client.updates.forEach((id, promise) -> assertKept("update " + id, promise, counted.getOrDefault(id, 0L)));
            client.creations.forEach(
                    (key, promise) -> assertKept("write of " + key, promise, created.contains(key) ? 1 : 0));
            client.deletions.forEach(
                    (key, promise) -> assertKept("delete of " + key, promise, left.contains(key) ? 0 : 1));
        }
        assertThat(clients.stream().flatMap(client -> client.updates.values().stream()))
                .as("outcomes of the updates, which show that the faults reached them")
                .contains(Promise.ONCE)
                .containsAnyOf(Promise.AT_MOST_ONCE, Promise.NEVER);
    }

    private static void assertKept(String write, Promise promise, long times) {
        assertThat(times).as("effects of the %s, promised %s", write, promise).isBetween((long) promise.least, (long)
                promise.most);
    }
}
