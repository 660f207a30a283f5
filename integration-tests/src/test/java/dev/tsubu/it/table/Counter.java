package dev.tsubu.it.table;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

@Model(realName = "c")
@StripKeys
record Counter(@Key String name, @Column(rename = 1) long count) {
    Counter plusOne() {
        return new Counter(name, count + 1);
    }
}
