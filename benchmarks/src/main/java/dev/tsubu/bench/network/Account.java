package dev.tsubu.bench.network;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** One side of a transfer. */
@Model
@StripKeys
record Account(@Key int id, @Column(rename = 1) long balance) {
    Account plus(long amount) {
        return new Account(id, balance + amount);
    }
}
