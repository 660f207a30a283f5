package dev.tsubu.bench.spring;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.IndexedUser;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The same calls on indexed rows, through a table or through a repository. */
record IndexedCalls(
        Consumer<IndexedUser> put,
        Function<String, Optional<IndexedUser>> byEmail,
        Function<String, List<IndexedUser>> byOrg) {
    private static final List<IndexedUser> ROWS = Samples.first(Samples.COUNT, IndexedCalls::row);

    void fill() {
        ROWS.forEach(put);
    }

    void findByEmail(int n) {
        IndexedUser wanted = ROWS.get(n % Samples.COUNT);
        Bench.check(byEmail.apply(wanted.email()).orElseThrow().equals(wanted), "the email found another row");
    }

    void findByOrg(int n) {
        int from = n * Samples.ORG_SIZE % Samples.COUNT;
        List<IndexedUser> found = new ArrayList<>(byOrg.apply(ROWS.get(from).org()));
        found.sort(Comparator.comparingLong(IndexedUser::id));
        Bench.check(found.equals(ROWS.subList(from, from + Samples.ORG_SIZE)), "the org found other rows");
    }

    /** Writes a stored row again in another org. The finders' checks no longer hold afterwards. */
    void move(int n) {
        put.accept(IndexedUser.of(Samples.user(n % Samples.COUNT), "team-" + n / Samples.COUNT));
    }

    void putNew(int n) {
        put.accept(row(Samples.COUNT + n));
    }

    private static IndexedUser row(int n) {
        User user = Samples.user(n);
        return IndexedUser.of(user, user.org());
    }
}
