package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.spi.Driver;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailuresGuideTest {
    @Model
    record Wallet(@Key String owner, long cents, List<String> payments) {
        Wallet credited(String payment, long amount) {
            return new Wallet(
                    owner,
                    cents + amount,
                    Stream.concat(payments.stream(), Stream.of(payment)).toList());
        }
    }

    @Test
    void updateThatKnowsItsOwnWorkCanBeRepeated() {
        String owner = "ada";
        String paymentId = "p1";
        AtomicBoolean losesReply = new AtomicBoolean();
        try (Site site = Stores.MEMORY.open()) {
            Driver lossy = Tap.on(site.driver(), (method, subject, proceed) -> {
                Object reply = proceed.get();
                if (method.equals("write") && losesReply.getAndSet(false)) {
                    throw new OutcomeUnknownException("no reply");
                }
                return reply;
            });
            var wallets = FailuresGuideTest_WalletTable.open(site.builder(lossy).build());
            wallets.put(new Wallet(owner, 0, List.of()));
            losesReply.set(true);

            UnaryOperator<Wallet> credit = w -> w.payments().contains(paymentId) ? w : w.credited(paymentId, 100);
            try {
                wallets.update(owner, credit);
            } catch (OutcomeUnknownException | StoreUnavailableException e) {
                wallets.update(owner, credit);
            }

            assertThat(losesReply).isFalse();
            assertThat(wallets.get(owner).map(Wallet::cents)).contains(100L);
        }
    }
}
