package dev.tsubu.testkit.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The contract suite fails a driver for each fault that is planted in it. */
class FaultyDriversTest {
    private static Supplier<Driver> planted;

    @Test
    void conditionMustBeAtomicWithItsWrite() {
        Supplier<Driver> driver = () -> new MapDriver() {
            @Override
            boolean conditionHolds(Write write, Item current) {
                // Checks, then lets other threads in before the write.
                boolean holds = super.conditionHolds(write, current);
                if (write.onlyIfAbsent() || write.expected() != null) {
                    yieldLock(this);
                }
                return holds;
            }
        };

        assertThat(failures(driver, "oneOf", "eightThreadsLoseNoUpdate"))
                .contains(
                        "oneOfRacingInsertsWins()",
                        "oneOfRacingCompareAndSetsWins()",
                        "oneOfSixteenRacingInsertsWins()",
                        "eightThreadsLoseNoUpdate()");
    }

    @Test
    void compareAndSetMustNotReviveADeletedKey() {
        Supplier<Driver> driver = () -> new MapDriver() {
            @Override
            boolean conditionHolds(Write write, Item current) {
                return current == null || super.conditionHolds(write, current);
            }
        };

        assertThat(failures(driver, "compareAndSet")).containsExactly("compareAndSetFailsAfterADelete()");
    }

    @Test
    void undeclaredExpiryMustNotBeIgnored() {
        Supplier<Driver> driver = () -> new MapDriver() {
            @Override
            public synchronized boolean write(Write write, Deadline deadline) {
                return super.write(write.ttlMillis() == 0 ? write : Write.put(write.key(), write.value()), deadline);
            }
        };

        assertThat(failures(driver, "expiryOf")).containsExactly("expiryOfThirtyOneDaysIsReadableNow()");
    }

    @Test
    void putMustNotDeleteFirst() {
        Supplier<Driver> driver = () -> new MapDriver() {
            @Override
            public synchronized boolean write(Write write, Deadline deadline) {
                super.write(Write.delete(write.key()), deadline);
                yieldLock(this);
                return super.write(write, deadline);
            }
        };

        assertThat(failures(driver, "rowThatIsBeing")).containsExactly("rowThatIsBeingRewrittenIsNeverMissed()");
    }

    @SuppressWarnings("WaitNotInLoop") // It waits for nothing.
    private static void yieldLock(Object lock) {
        try {
            lock.wait(1);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs the tests whose names start with one of the prefixes, and returns the names of those that fail. */
    private static List<String> failures(Supplier<Driver> driver, String... prefixes) {
        planted = driver;
        PostDiscoveryFilter chosen =
                test -> FilterResult.includedIf(Stream.of(prefixes).anyMatch(test.getDisplayName()::startsWith));
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(Planted.class))
                                .filters(chosen)
                                .build(),
                        listener);
        return listener.getSummary().getFailures().stream()
                .map(failure -> failure.getTestIdentifier().getDisplayName())
                .toList();
    }

    static class Planted extends MapDriverTest {
        @Override
        protected Driver openDriver() {
            return planted.get();
        }
    }
}
