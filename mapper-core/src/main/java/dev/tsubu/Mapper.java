package dev.tsubu;

import dev.tsubu.internal.commit.KeyLocks;
import dev.tsubu.internal.counter.Counts;
import dev.tsubu.internal.format.Format;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.index.maintenance.UpkeepThreads;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Drivers;
import dev.tsubu.internal.store.Settings;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.HealthCheck;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.internal.transaction.TransactionLoop;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The connection to one store, on which generated tables are opened. Thread-safe: an application needs one for each
 * store, and closes it when it ends. Once a table with indexes is open, a daemon thread removes their dead entries.
 */
public final class Mapper implements AutoCloseable {
    private final Driver driver;
    private final Settings settings;
    private final boolean upkeepRuns;
    private final TransactionLoop transactions;
    private final KeyLocks countLocks;
    private final UpkeepThreads upkeep = new UpkeepThreads();
    private final Map<Schema<?, ?>, TableParts<?, ?>> tables = new ConcurrentHashMap<>();
    private final Map<String, MetaCache> metas = new ConcurrentHashMap<>();

    private Mapper(Driver driver, Settings settings, boolean upkeepRuns) {
        this.upkeepRuns = upkeepRuns;
        this.driver = driver;
        this.settings = settings;
        this.transactions = new TransactionLoop(driver, settings);
        this.countLocks = new KeyLocks(settings.timeout());
        MapperListener listener = settings.listener();
        if (listener != null) {
            driver.warnTo((message, cause) -> listener.onWarning("", message, cause));
        }
    }

    /** Short for {@code builder(uri).build()}. */
    public static Mapper open(String uri) {
        return builder(uri).build();
    }

    /**
     * Starts a mapper on the store at {@code uri}, such as {@code redis://localhost:6379?namespace=shop/}. Every store
     * takes the options {@code namespace}, {@code timeout} and {@code format}.
     *
     * @throws IllegalArgumentException if the URI is malformed
     */
    public static Builder builder(String uri) {
        StoreUri parsed = StoreUri.parse(uri);
        // A driver may place keys by the namespace, wherever that was set.
        return new Builder(settings ->
                        Drivers.open(parsed.withOption("namespace", settings.namespace()), settings.clock()))
                .namespace(parsed.options().getOrDefault("namespace", ""))
                .format(parsed.options().getOrDefault("format", Format.NATIVE.toString()))
                .timeout(parsed.timeout());
    }

    /** Starts a mapper on a driver made by hand. Closing the mapper closes the driver. */
    public static Builder builder(Driver driver) {
        Objects.requireNonNull(driver, "driver");
        return new Builder(settings -> driver);
    }

    /**
     * Runs {@code work} as one serializable transaction over any tables of this mapper, and returns its result.
     *
     * <p>When the function returns, one step checks every row that it read and applies all of its writes, or none. If a
     * row has changed, the function runs again, so it should have no other effect. What it throws is thrown on only if
     * the rows that it read were consistent; nothing is written then. Unique values are checked as they will be after
     * all writes.
     *
     * @throws ConflictException if other writers won until the deadline; nothing was written
     * @throws OutcomeUnknownException if no reply arrived; all writes take effect or none does
     * @throws UnsupportedByStoreException unless the store can change several keys in one step
     * @throws IllegalStateException inside the function of an update, a compute or a transaction; or if the function
     *     writes to a table other than through its {@link Transaction}
     */
    public <T extends @Nullable Object> T inTransaction(Function<Transaction, T> work) {
        Objects.requireNonNull(work, "work");
        List<T> result = new ArrayList<>(1);
        transactions.run(workspace -> {
            result.clear();
            result.add(work.apply(new TransactionOnTables(workspace)));
        });
        return result.get(0);
    }

    /** Does {@link #inTransaction} for a function that has no result. */
    public void useTransaction(Consumer<Transaction> work) {
        Objects.requireNonNull(work, "work");
        transactions.run(workspace -> work.accept(new TransactionOnTables(workspace)));
    }

    /**
     * Returns the counters of this name, whose counts last until they are reset. It does no I/O.
     *
     * @throws UnsupportedByStoreException if the store cannot count exactly
     */
    public Counters counters(String name) {
        return new Counters(new Counts(name, null, driver, settings, countLocks));
    }

    /** Returns {@link #counters(String) counters} whose counts each end {@code window} after their first add. */
    public Counters counters(String name, Duration window) {
        return new Counters(new Counts(name, Objects.requireNonNull(window, "window"), driver, settings, countLocks));
    }

    /**
     * Returns once every server of the store has answered and has shown that it takes writes, for a health check. It
     * changes no row.
     *
     * @throws StoreUnavailableException if a server does not answer within the timeout, is full or read-only, denies
     *     the commands for rows, or cannot keep the indexes of an open table
     */
    public void ping() {
        HealthCheck.run(driver, settings, tables.values());
    }

    /** Ends the upkeep of indexes, and closes the driver. Calls under way and later calls fail. Closing twice does nothing. */
    @Override
    public void close() {
        upkeep.stop();
        driver.close();
        upkeep.awaitEnd(Deadline.after(settings.timeout()));
    }

    @SuppressWarnings("unchecked") // Each entry was made from its own schema.
    <K, R> TableParts<K, R> partsOf(Schema<K, R> schema) {
        return (TableParts<K, R>) tables.computeIfAbsent(schema, unused -> {
            Store store = new Store(schema.name(), driver, settings);
            Rows<K, R> rows = new Rows<>(
                    schema,
                    schema.codec(),
                    schema.descriptor(),
                    settings.namespace(),
                    settings.format(),
                    driver.expiresLate() ? settings.clock() : null);
            TableParts<K, R> parts = TableParts.of(
                    rows, store, metas.computeIfAbsent(schema.name(), name -> new MetaCache(rows, store)));
            if (upkeepRuns) {
                upkeep.add(parts.upkeep());
            }
            return parts;
        });
    }

    /** The settings of a {@link Mapper}. Each one that is set here replaces the URI's. */
    public static final class Builder {
        // As good as for ever, and short enough to count in nanoseconds.
        private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

        private final Function<Settings, Driver> opener;
        private String namespace = "";
        private Format format = Format.NATIVE;
        private Duration timeout = Duration.ofSeconds(2);
        private Clock clock = Clock.systemUTC();
        private @Nullable MapperListener listener;
        private boolean upkeepRuns = true;

        private Builder(Function<Settings, Driver> opener) {
            this.opener = opener;
        }

        /**
         * Sets the plain prefix of every key. End it with {@code /}, so that it cannot run into a model's name.
         *
         * @throws IllegalArgumentException if it holds a space or a control character, or is over 200 characters
         */
        public Builder namespace(String namespace) {
            this.namespace = Settings.checkNamespace(namespace);
            return this;
        }

        /** Sets the stored format: {@code native} (the default), {@code data-model} or {@code data-model-pure}. */
        public Builder format(String format) {
            this.format = Format.named(format);
            return this;
        }

        /** Sets the time that a call, or one batch of it, may take. The default is 2 seconds. */
        public Builder timeout(Duration timeout) {
            if (timeout.isNegative() || timeout.isZero()) {
                throw new IllegalArgumentException("The timeout must be above zero");
            }
            this.timeout = timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
            return this;
        }

        /** Sets the time for {@code @ExpiresAt}, and for all expiry in memory and on Drip. Deadlines do not use it. */
        public Builder clock(Clock clock) {
            this.clock = Objects.requireNonNull(clock, "clock");
            return this;
        }

        /** Sets the listener. */
        public Builder listener(MapperListener listener) {
            this.listener = Objects.requireNonNull(listener, "listener");
            return this;
        }

        /** For tests that decide when each step happens: the mapper starts no thread for the upkeep of indexes. */
        Builder withoutUpkeepThreads() {
            this.upkeepRuns = false;
            return this;
        }

        /**
         * Opens the mapper. A server that is down is no error here: calls fail until it is back.
         *
         * @throws IllegalArgumentException if the URI's scheme or one of its options is unknown
         */
        public Mapper build() {
            Settings settings = new Settings(namespace, format, timeout, clock, listener);
            return new Mapper(opener.apply(settings), settings, upkeepRuns);
        }
    }
}
