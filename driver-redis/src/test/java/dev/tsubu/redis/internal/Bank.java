package dev.tsubu.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A mapper with a few accounts, whose total no transfer changes. */
final class Bank implements AutoCloseable {
    static final int ACCOUNTS = 8;
    private static final List<Integer> IDS =
            IntStream.range(0, ACCOUNTS).boxed().toList();

    final Mapper mapper;
    final AccountTable accounts;

    Bank(String uri) {
        mapper = Mapper.builder(uri).timeout(Duration.ofSeconds(60)).build();
        accounts = AccountTable.open(mapper);
        IDS.forEach(id -> accounts.insert(Account.of(id)));
    }

    /** Moves 1 from an account to the next. */
    void transfer(int from) {
        int to = (from + 1) % ACCOUNTS;
        mapper.useTransaction(tx -> {
            Map<Integer, Account> read = tx.getAll(accounts, List.of(from, to));
            tx.put(accounts, read.get(from).plus(-1));
            tx.put(accounts, read.get(to).plus(1));
        });
    }

    void assertTotal() {
        Map<Integer, Account> all = mapper.inTransaction(tx -> tx.getAll(accounts, IDS));

        assertThat(all.values().stream().mapToLong(Account::balance).sum()).isEqualTo(100 * ACCOUNTS);
    }

    /** Checks that both finders give every row. Nobody may be writing. */
    void assertIndexed() {
        List<Account> rows = accounts.scan().toList();

        assertThat(accounts.findByBranch("main").stream()).containsExactlyInAnyOrderElementsOf(rows);
        rows.forEach(row -> assertThat(accounts.findByOwner(row.owner())).contains(row));
    }

    @Override
    public void close() {
        mapper.close();
    }
}
