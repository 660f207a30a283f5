package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.Counters;
import dev.tsubu.Mapper;
import dev.tsubu.it.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransactionsGuideTest {
    private final TestClock clock = TestClock.stopped();
    private final Mapper mapper = Mapper.builder("memory:").clock(clock).build();
    private final BankAccountTable accounts = BankAccountTable.open(mapper);
    private final StockTable stock = StockTable.open(mapper);
    private final ReservationTable reservations = ReservationTable.open(mapper);

    @AfterEach
    void close() {
        mapper.close();
    }

    @Test
    void aTransfer() {
        accounts.putAll(List.of(new BankAccount(1, 100), new BankAccount(2, 0)));

        transfer(1, 2, 70);
        transfer(1, 1, 30);
        assertThatIllegalArgumentException().isThrownBy(() -> transfer(1, 2, 70));

        assertThat(accounts.scan()).containsOnly(new BankAccount(1, 30), new BankAccount(2, 70));
    }

    @Test
    void aStockReservation() {
        stock.putAll(List.of(new Stock("tea", 3), new Stock("cup", 1)));

        assertThat(reserve("a", Map.of("tea", 2, "cup", 1))).isTrue();
        assertThat(reserve("a", Map.of("tea", 2, "cup", 1))).isTrue();
        assertThat(reserve("b", Map.of("tea", 1, "cup", 1))).isFalse();

        assertThat(stock.scan()).containsOnly(new Stock("tea", 1), new Stock("cup", 0));
        assertThat(reservations.scan()).hasSize(1);
    }

    @Test
    void anIdSequence() {
        Counters ids = mapper.counters("ids");
        long id = ids.add("account", 1);
        accounts.insert(new BankAccount(id, 0));

        assertThat(accounts.get(1L)).isPresent();
    }

    @Test
    void aRateLimit() {
        assertThat(Stream.generate(() -> allows("ada")).limit(101).filter(allowed -> allowed))
                .hasSize(100);
        clock.advance(Duration.ofMinutes(1));
        assertThat(allows("ada")).isTrue();
    }

    private void transfer(long from, long to, long cents) {
        mapper.useTransaction(tx -> {
            tx.getAll(accounts, List.of(from, to)); // one round trip for both
            BankAccount payer = tx.update(accounts, from, a -> a.plus(-cents)).orElseThrow();
            if (payer.cents() < 0) {
                throw new IllegalArgumentException("Not enough money"); // nothing is stored
            }
            if (tx.update(accounts, to, a -> a.plus(cents)).isEmpty()) {
                throw new NoSuchElementException("No account " + to);
            }
        });
    }

    private boolean reserve(String orderId, Map<String, Integer> items) {
        return mapper.inTransaction(tx -> {
            if (tx.get(reservations, orderId).isPresent()) {
                return true; // an earlier call got through
            }
            Map<String, Stock> found = tx.getAll(stock, items.keySet());
            for (String sku : items.keySet()) {
                if (!found.containsKey(sku) || found.get(sku).left() < items.get(sku)) {
                    return false;
                }
            }
            items.forEach((sku, n) -> tx.update(stock, sku, s -> new Stock(sku, s.left() - n)));
            tx.insert(reservations, new Reservation(orderId, items));
            return true;
        });
    }

    private boolean allows(String user) {
        Counters requests = mapper.counters("requests", Duration.ofMinutes(1));
        return requests.add(user, 1) <= 100;
    }
}
