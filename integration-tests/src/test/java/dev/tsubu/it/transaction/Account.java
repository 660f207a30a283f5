package dev.tsubu.it.transaction;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;

@Model(realName = "account")
record Account(
        @Key long id,
        @Unique String iban,
        @Index(orderBy = "balance") String bank,
        long balance,
        long transfers) {
    static Account of(long id, long balance) {
        return new Account(id, "iban" + id, "bank", balance, 0);
    }

    Account plus(long amount) {
        return new Account(id, iban, bank, balance + amount, transfers + 1);
    }

    Account withIban(String other) {
        return new Account(id, other, bank, balance, transfers);
    }
}
