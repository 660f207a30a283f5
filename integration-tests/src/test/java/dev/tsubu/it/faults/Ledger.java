package dev.tsubu.it.faults;

import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.List;
import java.util.stream.Stream;

/** A counter that remembers who counted. The name is in the value too, so a row under the wrong key shows. */
@Model
record Ledger(
        @Key String name,
        @Column(rename = 1) String owner,
        @Column(rename = 2) List<Long> entries) {
    static Ledger empty(String name) {
        return new Ledger(name, name, List.of());
    }

    Ledger with(long entry) {
        return new Ledger(
                name, owner, Stream.concat(entries.stream(), Stream.of(entry)).toList());
    }
}
