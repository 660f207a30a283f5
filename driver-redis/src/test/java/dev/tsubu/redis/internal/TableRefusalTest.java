package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** What {@link CommitRefusalTest} shows of the driver, as the user of a table or a transaction meets it. */
class TableRefusalTest {
    @AutoClose
    private final TestServer server = TestServer.redis();

    @AutoClose
    private final Jedis admin = admin(server);

    @AutoClose
    private final Bank bank = new Bank(server.uri());

    @Test
    void fullServerRefusesWhatAddsAndStillDeletesAndSweeps() {
        admin.del("account:3");
        admin.configSet("maxmemory", "1");

        assertWritesRefused(StoreUnavailableException.class, "OOM");

        bank.assertIndexed();
        assertThat(bank.accounts.delete(0)).isTrue();
        bank.mapper.useTransaction(tx -> List.of(1, 2).forEach(id -> tx.delete(bank.accounts, id)));
        bank.accounts.deleteAll(List.of(4, 5, 6, 7));
        bank.accounts.sweepIndexes();
        assertThat(admin.keys("account:*")).isEmpty();
        assertThat(admin.keys("account#[ou]:*")).isEmpty();
    }

    @Test
    void indexOfAnotherTypeRefusesWrites() {
        String index = admin.keys("account#o:*main").iterator().next();
        admin.set(index, "text");

        assertWritesRefused(CorruptRowException.class, "another Redis type");
    }

    @Test
    void deniedCommandRefusesWrites() {
        admin.aclSetUser("default", "-zadd");
        assertWritesRefused(StoreUnavailableException.class, "ZADD");

        admin.aclSetUser("default", "+zadd", "-set");
        assertWritesRefused(StoreUnavailableException.class, "SET");
    }

    @Test
    void transactionsNeedOnlyTheCommandsOfRowsAndIndexes() {
        admin.aclSetUser(
                "default",
                ("-@all +hello +get +mget +exists +set +mset +del +evalsha +eval +scan +strlen +pttl +type +zadd +zrem"
                                + " +zrangebylex +zrevrangebylex")
                        .split(" "));

        bank.transfer(0);
        reshuffle();

        assertThat(bank.accounts.findByOwner("owner0").orElseThrow().id()).isEqualTo(100);
        assertThat(bank.accounts.get(1).orElseThrow().balance()).isEqualTo(102);
        bank.assertIndexed();
    }

    private void assertWritesRefused(Class<? extends MapperException> type, String cause) {
        Map<String, String> before = contents(admin);

        for (ThrowingCallable write : List.<ThrowingCallable>of(
                () -> bank.accounts.insert(Account.of(100)),
                () -> bank.accounts.update(0, row -> new Account(0, "other", "main", 1)),
                () -> bank.transfer(0),
                this::reshuffle)) {
            assertThatThrownBy(write).isInstanceOf(type).hasMessageContaining(cause);
            assertThat(contents(admin)).isEqualTo(before);
        }
    }

    /** Deletes, updates and inserts in one transaction. */
    private void reshuffle() {
        bank.mapper.useTransaction(tx -> {
            tx.delete(bank.accounts, 0);
            tx.update(bank.accounts, 1, row -> row.plus(1));
            tx.insert(bank.accounts, new Account(100, "owner0", "main", 0));
        });
    }
}
