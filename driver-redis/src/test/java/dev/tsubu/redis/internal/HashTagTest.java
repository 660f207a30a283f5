package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.commit;
import static dev.tsubu.redis.internal.Calls.getAll;
import static dev.tsubu.redis.internal.Calls.member;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.SlotMove;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Atomic commits on a cluster, which need all keys in one slot and on one node. */
class HashTagTest {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start(3, 0);

    @Test
    void namespaceWithoutAHashTagHasIndexesButNoTransactions() {
        try (Bank bank = new Bank(CLUSTER.uri() + "?namespace=plain/")) {
            assertThatThrownBy(() -> bank.transfer(0))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContaining("hash tag");

            assertThat(bank.accounts.findByOwner("owner0")).contains(Account.of(0));
        }
    }

    @Test
    void commitDoesNothingWhileItsKeysAreOnTwoNodes() {
        try (Driver driver = open(CLUSTER.uri())) {
            put(driver, "{split}a", "old");
            put(driver, "{split}b", "old");

            try (SlotMove migration = new SlotMove(CLUSTER, "split")) {
                migration.moveKeys(1);

                assertThat(commit(driver, write("{split}a", "new"), write("{split}b", "new")))
                        .isEqualTo(Committed.NOT_NOW);
                assertThat(getAll(driver, List.of("{split}a", "{split}b"))).containsOnly("old");

                migration.moveKeys(1);
                assertThat(commit(driver, write("{split}a", "new"), write("{split}b", "new")))
                        .isEqualTo(Committed.APPLIED);
            }
        }
    }

    @Test
    void commitMayEmptyASetWhoseSlotIsMoving() {
        List<Member> members = IntStream.range(0, 1_500)
                .mapToObj(i -> member("{emptied}set", "m" + i))
                .toList();
        try (Driver driver = open(CLUSTER.uri())) {
            commit(driver, new Commit(List.of(), List.of(), members.subList(0, 1), List.of()));

            try (SlotMove migration = new SlotMove(CLUSTER, "emptied")) {
                assertThat(commit(driver, new Commit(List.of(), List.of(), List.of(), members)))
                        .isEqualTo(Committed.APPLIED);
                assertThat(migration.moveKeys(1)).isZero();
            }
        }
    }

    @Test
    void reshardingFailsNoWriteAndSplitsNoTransaction() {
        AtomicInteger ids = new AtomicInteger(Bank.ACCOUNTS);
        try (Bank bank = new Bank(CLUSTER.uri() + "?namespace={bank}/")) {
            AccountTable accounts = bank.accounts;
            // Transactions may wait for the end of a move. Single writes must go on during it.
            try (Load transfers = new Load(2, id -> {
                        bank.transfer(id);
                        bank.assertTotal();
                    });
                    Load writes = new Load(2, thread -> {
                        int id = ids.getAndIncrement();
                        accounts.insert(Account.of(id));
                        assertThat(accounts.update(id, row -> new Account(id, "heir" + id, "main", 1)))
                                .isPresent();
                        assertThat(id % 8 == 0 || accounts.delete(id)).isTrue();
                    })) {
                for (int move = 0; move < 2; move++) {
                    transfers.awaitSteps(2);
                    try (SlotMove migration = new SlotMove(CLUSTER, "bank")) {
                        writes.awaitSteps(2);
                        migration.moveKeys(8);
                        writes.awaitSteps(2);
                    }
                }
                transfers.awaitSteps(2);
            }

            bank.assertTotal();
            bank.assertIndexed();
        }
    }
}
