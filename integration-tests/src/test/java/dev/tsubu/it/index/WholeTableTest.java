package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.spi.Capability;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code exists}, {@code count} and {@code clear} on tables that have no index over all rows. */
class WholeTableTest {

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void onlyRowsExistAndAreCounted(Site site) {
        BareUserTable users = BareUserTable.open(site.mapper());
        users.put(BareUser.of(User.of(1)));
        site.write("u:2", Placeholder.create());
        site.write("u:no-number", site.read("u:1"));

        assertThat(users.exists(1L)).isTrue();
        assertThat(users.exists(2L)).isFalse();
        assertThat(users.exists(3L)).isFalse();
        if (site.can(Capability.SCAN)) {
            assertThat(users.count()).isOne();
        } else {
            assertThatThrownBy(users::count).isInstanceOf(UnsupportedByStoreException.class);
            assertThatThrownBy(users::clear).isInstanceOf(UnsupportedByStoreException.class);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void clearRemovesRowsAndEntriesAndLeavesTheIndexesReady(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.putAll(User.many(510));
        site.write("u:-1", Placeholder.create());
        site.write("user:1", site.read("u:1"));
        assertThat(users.count()).isEqualTo(510);

        users.clear();

        assertThat(site.keys()).containsOnly("u#meta", "u:-1", "user:1");
        users.insert(User.of(1));
        assertThat(UserTable.open(site.mapper()).findByOrg("acme").stream()).containsExactly(User.of(1));
    }

    @Test
    void clearThatFailsHalfwayDoesNotSayThatNothingChanged() {
        try (Site site = Stores.MEMORY.open()) {
            AtomicInteger batches = new AtomicInteger();
            BareUserTable users = BareUserTable.open(site.builder(Tap.on(site.driver(), (method, subject, proceed) -> {
                        if (method.equals("writeAll") && batches.incrementAndGet() == 2) {
                            throw new StoreUnavailableException("gone");
                        }
                        return proceed.get();
                    }))
                    .build());
            User.many(600).forEach(user -> users.put(BareUser.of(user)));

            assertThatThrownBy(users::clear)
                    .isInstanceOf(OutcomeUnknownException.class)
                    .hasMessageContaining("Call it again");
            assertThat(users.count()).isEqualTo(100);
            users.clear();
            assertThat(users.count()).isZero();
        }
    }
}
