package dev.tsubu.redis.internal;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;

/** A row whose index entry moves with each change of its balance. */
@Model(realName = "account")
record Account(
        @Key int id,
        @Column(rename = 1) @Unique String owner,
        @Column(rename = 2) @Index(orderBy = "balance") String branch,
        @Column(rename = 3) long balance) {

    static Account of(int id) {
        return new Account(id, "owner" + id, "main", 100);
    }

    Account plus(long amount) {
        return new Account(id, owner, branch, balance + amount);
    }
}
