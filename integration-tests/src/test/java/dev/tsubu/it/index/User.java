package dev.tsubu.it.index;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.util.List;
import java.util.stream.LongStream;

@Model(realName = "u")
@StripKeys
@IgnoreNull
record User(
        @Key long id,
        @Column(rename = 1) @Unique String email,
        @Column(rename = 2) @Index(orderBy = "age") String org,
        @Column(rename = 3) int age,
        @Column(rename = 4) long visits) {
    static User of(long id) {
        return new User(id, "user" + id, "acme", (int) (id % 90), 0);
    }

    static List<User> many(int count) {
        return LongStream.range(0, count).mapToObj(User::of).toList();
    }

    User visited() {
        return UserTable.builder(this).visits(visits + 1).build();
    }
}
