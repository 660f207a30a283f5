package dev.tsubu.it.faults;

import static dev.tsubu.it.faults.Deployment.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.ConflictException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thread's random calls. It checks each answer at once, and notes what each write's outcome promises. */
final class Client {
    static final List<Ledger> FIXED =
            IntStream.range(0, 50).mapToObj(i -> Ledger.empty("fixed" + i)).toList();
    static final List<Ledger> COUNTERS =
            IntStream.range(0, 16).mapToObj(i -> Ledger.empty("counter" + i)).toList();

    /** How often a write may have taken effect. */
    enum Promise {
        ONCE(1, 1),
        NEVER(0, 0),
        AT_MOST_ONCE(0, 1);

        final int least;
        final int most;

        Promise(int least, int most) {
            this.least = least;
            this.most = most;
        }
    }

    /** By the entry that an update adds to a counter. */
    final Map<Long, Promise> updates = new HashMap<>();
    /** By the new key that an insert or a put stores. */
    final Map<String, Promise> creations = new HashMap<>();
    /** By the stored key that a delete removes. */
    final Map<String, Promise> deletions = new HashMap<>();

    private final Table<String, Ledger> table;
    private final Random random;
    private final AtomicLong recoveries;
    private long lastId;

    Client(Table<String, Ledger> table, int number, AtomicLong recoveries) {
        this.recoveries = recoveries;
        this.table = table;
        this.random = new Random(number);
        this.lastId = number * 1_000_000L;
    }

    void callAtRandom() {
        switch (random.nextInt(8)) {
            case 0 -> read();
            case 1 -> readMany();
            case 2 -> insertThenDelete();
            case 3 -> putMany();
            default -> update();
        }
    }

    private void read() {
        Ledger row = FIXED.get(random.nextInt(FIXED.size()));
        assertThat(eventually(() -> table.get(row.name()))).contains(row);
    }

    private void readMany() {
        int from = random.nextInt(FIXED.size() - 10);
        List<Ledger> rows = FIXED.subList(from, from + 10);
        assertThat(eventually(() -> table.getAll(rows.stream().map(Ledger::name).toList()))
                        .values())
                .containsExactlyElementsOf(rows);
    }

    private void update() {
        long id = ++lastId;
        String name = COUNTERS.get(random.nextInt(COUNTERS.size())).name();
        updates.put(
                id,
                attempt(() -> assertThat(table.update(name, row -> row.with(id))
                                .orElseThrow()
                                .owner())
                        .isEqualTo(name)));
    }

    // Sent twice, the insert would throw DuplicateKeyException and the delete would return false.
    private void insertThenDelete() {
        Ledger row = newRow();
        Promise inserted = attempt(() -> table.insert(row));
        if (inserted == Promise.ONCE && random.nextBoolean()) {
            deletions.put(
                    row.name(),
                    attempt(() -> assertThat(table.delete(row.name())).isTrue()));
        } else {
            creations.put(row.name(), inserted);
        }
    }

    private void putMany() {
        List<Ledger> rows = Stream.generate(this::newRow).limit(6).toList();
        try {
            Promise all = attempt(() -> table.putAll(rows));
            rows.forEach(row -> creations.put(row.name(), all));
        } catch (PartialWriteException e) {
            for (Ledger row : rows) {
                creations.put(
                        row.name(),
                        switch (e.outcomes().get(row.name())) {
                            case WRITTEN -> Promise.ONCE;
                            case NOT_WRITTEN -> Promise.NEVER;
                            case UNKNOWN -> Promise.AT_MOST_ONCE;
                        });
            }
            recover();
        }
    }

    private Ledger newRow() {
        return Ledger.empty("new" + ++lastId);
    }

    private Promise attempt(Runnable write) {
        Promise promise;
        try {
            write.run();
            return Promise.ONCE;
        } catch (StoreUnavailableException | ConflictException e) {
            promise = Promise.NEVER;
        } catch (OutcomeUnknownException e) {
            promise = Promise.AT_MOST_ONCE;
        }
        recover();
        return promise;
    }

    /** After every failure the mapper must work again, and answer rightly. */
    private void recover() {
        read();
        recoveries.incrementAndGet();
    }
}
