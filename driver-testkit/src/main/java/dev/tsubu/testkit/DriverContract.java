package dev.tsubu.testkit;

import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/**
 * The tests that every {@link Driver} passes against its real store. Extend it with a JUnit test class:
 *
 * <pre>{@code
 * class MyDriverTest extends DriverContract {
 *     protected String uri() {
 *         return "mystore://127.0.0.1:1234";
 *     }
 * }
 * }</pre>
 *
 * <p>No test is ever skipped: where a driver does not declare a {@link Capability}, the test asserts that it refuses
 * its use. Each test opens and closes a driver of its own, and writes only keys under a random prefix that starts with
 * {@code tsubu-contract/}. The store may therefore be shared, but those keys are left behind. Expiry is tested in real
 * time. The long forms of two tests have the tag {@code slow}.
 */
public abstract class DriverContract {
    private @Nullable StoreUnderTest store;

    /** Creates the suite. */
    protected DriverContract() {}

    /** Returns the URI of a running store. The options {@code namespace} and {@code timeout} are the suite's to choose. */
    protected abstract String uri();

    /** Opens a new driver, which the suite closes. Override it to test one that is made by hand, not from the URI. */
    protected Driver openDriver() {
        StoreUri uri = StoreUri.parse(uri());
        for (DriverProvider provider : ServiceLoader.load(DriverProvider.class)) {
            if (provider.schemes().contains(uri.scheme())) {
                return provider.open(uri, Clock.systemUTC());
            }
        }
        throw new IllegalArgumentException("No DriverProvider on the class path opens " + uri);
    }

    @AfterEach
    final void closeStoreUnderTest() {
        if (store != null) {
            store.driver.close();
        }
    }

    private StoreUnderTest openStore() {
        store = new StoreUnderTest(openDriver());
        return store;
    }

    @Nested
    final class Values extends ValueRules {
        Values() {
            super(openStore());
        }
    }

    @Nested
    final class Lifecycle extends LifecycleRules {
        Lifecycle() {
            super(openStore());
        }
    }

    @Nested
    final class Conditions extends ConditionRules {
        Conditions() {
            super(openStore());
        }
    }

    @Nested
    final class Expiry extends ExpiryRules {
        Expiry() {
            super(openStore());
        }
    }

    @Nested
    final class Scans extends ScanRules {
        Scans() {
            super(openStore());
        }
    }

    @Nested
    final class OrderedSets extends OrderedSetRules {
        OrderedSets() {
            super(openStore());
        }
    }

    @Nested
    final class AtomicCommits extends AtomicRules {
        AtomicCommits() {
            super(openStore());
        }
    }

    @Nested
    final class Touches extends TouchRules {
        Touches() {
            super(openStore());
        }
    }

    @Nested
    final class History extends HistoryRules {
        History() {
            super(openStore());
        }
    }

    @Nested
    final class Tables extends TableRules {
        Tables() {
            super(openStore());
        }
    }

    @Nested
    final class TableKeys extends TableKeyRules {
        TableKeys() {
            super(openStore());
        }
    }

    @Nested
    final class TableRaces extends TableRaceRules {
        TableRaces() {
            super(openStore());
        }
    }
}
