package dev.tsubu.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Capability;
import dev.tsubu.testkit.Models.Counter;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The tables of one test, in its own namespace. */
abstract class TableSetup {
    final StoreUnderTest store;
    final Mapper mapper;
    final Table<String, Counter> counters;

    TableSetup(StoreUnderTest store) {
        this.store = store;
        // Closing the driver, which the suite does, is all that closing the mapper would do.
        mapper = Mapper.builder(store.driver)
                .namespace(store.namespace + "[*]/")
                .timeout(Await.PATIENCE)
                .build();
        counters = Models_CounterTable.open(mapper);
    }

    static Counter increment(Counter counter) {
        return new Counter(counter.name(), counter.count() + 1);
    }

    /** Returns whether any of the capabilities is undeclared, having asserted that the call is then refused by name. */
    boolean refuses(ThrowingCallable call, Capability... needs) {
        if (Stream.of(needs).allMatch(store::declares)) {
            return false;
        }
        assertThatThrownBy(call)
                .isInstanceOf(UnsupportedByStoreException.class)
                .hasMessageContaining(store.driver.name());
        return true;
    }
}
