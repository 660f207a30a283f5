package dev.tsubu.it.manual;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
record BankAccount(@Key long id, long cents) {
    BankAccount plus(long amount) {
        return new BankAccount(id, cents + amount);
    }
}
