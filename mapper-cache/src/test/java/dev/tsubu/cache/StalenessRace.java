package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.PROMISED_LAG;
import static dev.tsubu.cache.Fixtures.await;
import static dev.tsubu.cache.Fixtures.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Threads that read a near cache without a rest and check each result against its promises, while the test's thread
 * writes and breaks things. A row's price is the number of the write that stored it.
 */
final class StalenessRace implements AutoCloseable {
    static final List<String> KEYS =
            IntStream.range(0, 6).mapToObj(i -> "k" + i).toList();

    private static final int READERS = 3;
    private static final long MAX_BYTES = 16 << 10;

    private final Random random;
    private final boolean hasTransactions;
    private final Mapper own;
    private final NearCache<String, Price> cache;
    private final Map<String, KeyHistory> histories = new HashMap<>();
    private final List<CompletableFuture<Void>> readers = new ArrayList<>();
    private Mapper foreign;
    private long writes;
    private volatile boolean stopped;

    StalenessRace(long seed, String ownUri, String foreignUri) {
        random = new Random(seed);
        hasTransactions = !ownUri.startsWith("redis-cluster");
        // Short enough that a reader outlives a silent connection. A call that times out is made again.
        own = Mapper.builder(ownUri).timeout(Duration.ofSeconds(3)).build();
        foreign = Fixtures.open(foreignUri);
        cache = NearCache.of(PriceTable.open(own), MAX_BYTES);
        KEYS.forEach(key -> histories.put(key, new KeyHistory()));
        for (int i = 0; i < READERS; i++) {
            Random its = new Random(random.nextLong());
            readers.add(CompletableFuture.runAsync(() -> read(its), work -> new Thread(work).start()));
        }
    }

    /** Makes random writes of every kind, some through the cache's mapper and some through another. */
    void write(int count) {
        for (int i = 0; i < count; i++) {
            boolean isOwn = random.nextInt(3) > 0;
            Mapper mapper = isOwn ? own : foreign;
            PriceTable table = PriceTable.open(mapper);
            int place = random.nextInt(KEYS.size());
            String key = KEYS.get(place);
            List<String> pair = List.of(key, KEYS.get((place + 1) % KEYS.size()));
            switch (random.nextInt(hasTransactions ? 7 : 6)) {
                case 0 -> remove(List.of(key), isOwn, () -> table.delete(key));
                case 1 -> putExpiring(table, key, isOwn, Duration.ofMillis(5 + random.nextInt(200)));
                case 2 -> change(pair, isOwn, write -> table.putAll(prices(pair, write)));
                case 3 ->
                    change(List.of(key), isOwn, write -> table.compute(key, old -> Optional.of(Price.of(key, write))));
                case 6 ->
                    change(
                            pair,
                            isOwn,
                            write -> mapper.useTransaction(tx -> {
                                tx.getAll(table, pair);
                                prices(pair, write).forEach(row -> tx.put(table, row));
                            }));
                default -> change(List.of(key), isOwn, write -> table.put(Price.of(key, write)));
            }
        }
        failIfAReaderHas();
    }

    /** Has the other mapper give every key a row that does not expire. */
    void overwriteAll() {
        change(KEYS, false, write -> PriceTable.open(foreign).putAll(prices(KEYS, write)));
    }

    /** Runs what removes every row behind the back of both mappers. */
    void removeAll(Runnable removal) {
        remove(KEYS, false, removal);
    }

    /** Leaves the rows alone until the readers must have seen all writes, and have had time to show that. */
    void settle() {
        sleep(PROMISED_LAG.plusMillis(150));
        failIfAReaderHas();
    }

    /** Returns once the cache answers every read by itself, with the newest rows. */
    void fillCache() {
        overwriteAll();
        await(() -> {
            failIfAReaderHas();
            long misses = cache.misses();
            return succeeds(() -> cache.getAll(KEYS))
                    && cache.misses() == misses
                    && List.copyOf(cache.getAll(KEYS).values()).equals(prices(KEYS, writes));
        });
    }

    void writeForeignRowsTo(String uri) {
        foreign.close();
        foreign = Fixtures.open(uri);
    }

    /** Returns once the cache's mapper reads the server that got the last {@link #overwriteAll}. */
    void awaitOwnMapper() {
        await(() -> PriceTable.open(own).get(KEYS.get(0)).orElseThrow().cents() == writes);
    }

    @Override
    public void close() {
        stopped = true;
        try {
            readers.forEach(CompletableFuture::join);
            assertThat(cache.bytes()).isLessThanOrEqualTo(MAX_BYTES);
        } finally {
            own.close();
            foreign.close();
        }
    }

    private void read(Random its) {
        while (!stopped) {
            String key = KEYS.get(its.nextInt(KEYS.size()));
            long start = System.nanoTime();
            succeeds(() -> {
                if (its.nextInt(8) > 0) {
                    histories.get(key).check(key, start, cache.get(key));
                } else {
                    Map<String, Price> rows = cache.getAll(KEYS);
                    KEYS.forEach(each -> histories.get(each).check(each, start, Optional.ofNullable(rows.get(each))));
                }
            });
            sleep(Duration.ofNanos(its.nextInt(50_000)));
        }
    }

    private void putExpiring(PriceTable table, String key, boolean isOwn, Duration life) {
        KeyHistory history = histories.get(key);
        history.mayRemove(writes + 1);
        change(
                List.of(key),
                isOwn,
                write -> table.put(new Price(key, write, Instant.now().plus(life))));
        history.expires(writes, life);
    }

    private void remove(List<String> keys, boolean isOwn, Runnable removal) {
        keys.forEach(key -> histories.get(key).mayRemove(writes + 1));
        change(keys, isOwn, write -> removal.run());
    }

    private void change(List<String> keys, boolean isOwn, LongConsumer action) {
        long write = ++writes;
        await(() -> succeeds(() -> action.accept(write)));
        keys.forEach(key -> histories.get(key).finished(write, isOwn));
    }

    private void failIfAReaderHas() {
        // Its cause is thrown on closing.
        assertThat(readers).noneMatch(CompletableFuture::isDone);
    }

    private static List<Price> prices(List<String> keys, long write) {
        return keys.stream().map(key -> Price.of(key, write)).toList();
    }

    private static boolean succeeds(Runnable call) {
        try {
            call.run();
            return true;
        } catch (StoreUnavailableException | OutcomeUnknownException | PartialWriteException e) {
            return false;
        }
    }
}
