package dev.tsubu.testkit;

import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What a driver says of itself, and how it takes interrupts and closing. */
abstract class LifecycleRules {
    private final StoreUnderTest store;
    private final Driver driver;

    LifecycleRules(StoreUnderTest store) {
        this.store = store;
        this.driver = store.driver;
    }

    @Test
    void descriptionNeverChanges() {
        Set<Capability> atFirst = Set.copyOf(driver.capabilities());
        driver.ping(deadline());
        driver.close();

        assertThat(driver.capabilities()).isEqualTo(atFirst);
        assertThat(driver.name()).isNotBlank();
        assertThat(driver.maxValueBytes()).isPositive();
    }

    @Test
    void interruptedReadKeepsTheFlagAndNeverSaysAbsent() {
        store.store("a", "1");

        whileInterrupted(() -> assertThat(store.value("a")).isEqualTo("1"));

        assertThat(store.value("a")).isEqualTo("1");
    }

    @Test
    void interruptedWriteKeepsTheFlagAndLeavesTheDriverWorking() {
        whileInterrupted(() -> assertThat(store.apply(store.put("a", "1"))).isTrue());

        assertThat(store.store("b", "2").value()).isEqualTo(bytes("2"));
    }

    @Test
    void everyCallFailsAfterClose() {
        store.store("a", "1");
        driver.close();
        driver.close();

        assertThat(List.<ThrowingCallable>of(
                        () -> store.value("a"),
                        () -> driver.getAll(List.of(store.key("a")), deadline()),
                        () -> store.apply(store.put("a", "2")),
                        () -> store.applyAll(List.of(store.put("a", "2"))),
                        () -> driver.ping(deadline())))
                .allSatisfy(call -> assertThat(catchThrowable(call)).isNotNull());
    }

    @Test
    void callsUnderWayEndWhenTheDriverCloses() {
        store.store("a", "1");
        AtomicInteger reads = new AtomicInteger();

        Race.run(4, thread -> {
            if (thread == 0) {
                Await.until("the others read", () -> reads.get() > 10);
                driver.close();
            } else {
                Deadline limit = deadline();
                assertThatThrownBy(() -> {
                            while (!limit.hasPassed()) {
                                assertThat(store.value("a")).isEqualTo("1");
                                reads.incrementAndGet();
                            }
                        })
                        .isInstanceOf(RuntimeException.class);
            }
            return thread;
        });
    }

    private static void whileInterrupted(ThrowingCallable call) {
        Thread.currentThread().interrupt();
        Throwable thrown = catchThrowable(call);

        assertThat(Thread.interrupted()).as("interrupt flag").isTrue();
        if (thrown != null) {
            assertThat(thrown).isInstanceOfAny(StoreUnavailableException.class, OutcomeUnknownException.class);
        }
    }
}
