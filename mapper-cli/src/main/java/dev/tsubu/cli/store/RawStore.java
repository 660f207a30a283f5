package dev.tsubu.cli.store;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.cli.console.Console;
import dev.tsubu.internal.format.Format;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.store.Drivers;
import dev.tsubu.internal.store.Settings;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a mapper is to generated tables, for tables that have only a descriptor or a name. */
public final class RawStore implements AutoCloseable {
    // A command's first batch runs on a cold JVM, for which the mapper's default is too short.
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

    private final Driver driver;
    private final Settings settings;
    private @Nullable Mapper mapper;

    private RawStore(Settings settings, Driver driver) {
        this.settings = settings;
        this.driver = driver;
    }

    /** Opens a store, or throws {@link IllegalArgumentException} if the URI is wrong. */
    public static RawStore open(StoreUri uri, Console console) {
        return new RawStore(settingsOf(uri, console.clock(), console), Drivers.open(uri, Clock.systemUTC()));
    }

    /** Returns this store under the namespace and format of another URI. Closing either closes both. */
    public RawStore seenAs(StoreUri uri) {
        return new RawStore(settingsOf(uri, settings.clock(), settings.listener()), driver);
    }

    /** Returns a table, whose rows have no known columns if there is no descriptor. */
    public RawTable table(String name, @Nullable ModelDescriptor model) {
        return new RawTable(name, model, new Store(name, driver, settings), driver);
    }

    /** Returns the keys of all counts as a table, in which a key is the counters' name and a key of theirs. */
    public RawTable counts() {
        Settings inAnyFormat = new Settings(
                settings.namespace(), Format.NATIVE, settings.timeout(), settings.clock(), settings.listener());
        return new RawStore(inAnyFormat, driver).table("#count", null);
    }

    /** Returns a mapper for this store's counters. It ends with this store. */
    public synchronized Mapper mapper() {
        if (mapper == null) {
            mapper = Mapper.builder(driver)
                    .namespace(settings.namespace())
                    .timeout(settings.timeout())
                    .clock(settings.clock())
                    .build();
        }
        return mapper;
    }

    @Override
    public void close() {
        driver.close();
    }

    private static Settings settingsOf(StoreUri uri, Clock clock, @Nullable MapperListener listener) {
        return new Settings(
                Settings.checkNamespace(uri.options().getOrDefault("namespace", "")),
                Format.named(uri.options().getOrDefault("format", Format.NATIVE.toString())),
                uri.options().containsKey("timeout") ? uri.timeout() : DEFAULT_TIMEOUT,
                clock,
                listener);
    }
}
