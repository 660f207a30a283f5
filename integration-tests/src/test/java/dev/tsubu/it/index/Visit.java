package dev.tsubu.it.index;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import java.util.List;
import java.util.stream.IntStream;

/** A row with an index of each kind, which lives for an hour after each write. */
@Model(realName = "visit")
@Ttl("PT1H")
record Visit(
        @Key int id,
        @Column(rename = 1) @Unique String token,
        @Column(rename = 2) @Index String page,
        @Column(rename = 3) int clicks) {

    static Visit of(int id) {
        return new Visit(id, "token" + id, "home", 0);
    }

    static List<Visit> many(int from, int to) {
        return IntStream.range(from, to).mapToObj(Visit::of).toList();
    }

    Visit clicked() {
        return new Visit(id, token, page, clicks + 1);
    }
}
