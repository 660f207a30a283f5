package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the merge of bytes against the same rule stated on Java objects. */
class MergePropertyTest {
    private final Random random = new Random(20_100_119);

    @Test
    void anOlderUpdateChangesWhatItEditsAndNothingElse() {
        try (Mapper mapper = Mapper.open("memory:")) {
            OlderTable older = OlderTable.open(mapper);
            NewerTable newer = NewerTable.open(mapper);
            for (int round = 0; round < 3000; round++) {
                Newer stored = newer.put(anyRow());
                Older read = older.get(1L).orElseThrow();
                Older edited = edit(read);

                older.update(1L, row -> edited);

                assertThat(older.get(1L)).as("round %d", round).contains(edited);
                assertThat(newer.get(1L)).as("round %d", round).contains(expected(stored, read, edited));
            }
        }
    }

    private static Newer expected(Newer stored, Older read, Older edited) {
        Newer whole = NewerTable.SCHEMA.decode(1L, OlderTable.SCHEMA.encode(edited));
        return new Newer(
                1,
                edited.visits(),
                read.status() == edited.status() ? stored.status() : whole.status(),
                withFloorsOf(stored.home(), whole.home()),
                same(read.past(), edited.past()) ? stored.past() : whole.past(),
                same(read.seen(), edited.seen()) ? stored.seen() : whole.seen(),
                stored.nickname());
    }

    // A collection in another order has changed, even a set.
    private static boolean same(Collection<?> a, Collection<?> b) {
        return String.valueOf(a).equals(String.valueOf(b));
    }

    private static Newer.Address withFloorsOf(Newer.Address stored, Newer.Address edited) {
        return stored == null || edited == null
                ? edited
                : new Newer.Address(edited.city(), withFloorsOf(stored.forward(), edited.forward()), stored.floor());
    }

    private Older edit(Older row) {
        Older other = OlderTable.SCHEMA.decode(1L, NewerTable.SCHEMA.encode(anyRow()));
        return new Older(
                1,
                either(row, other).visits(),
                either(row, other).status(),
                either(row, other).home(),
                either(row, other).past(),
                either(row, other).seen());
    }

    private Newer anyRow() {
        return new Newer(
                1,
                random.nextInt(3) * 200,
                orNull(this::anyStatus),
                orNull(this::anyAddress),
                orNull(() -> some(this::anyAddress)),
                orNull(() -> new LinkedHashSet<>(some(this::anyStatus))),
                orNull(() -> "nickname"));
    }

    private Newer.Address anyAddress() {
        return new Newer.Address(
                orNull(() -> either("Tokyo", "Kyoto")),
                random.nextBoolean() ? anyAddress() : null,
                orNull(() -> random.nextInt(1000)));
    }

    private Newer.Status anyStatus() {
        List<Newer.Status> all = List.of(Newer.Status.values());
        return all.get(random.nextInt(all.size()));
    }

    private <T> List<T> some(Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(4)).toList();
    }

    private <T> T orNull(Supplier<T> value) {
        return random.nextInt(4) == 0 ? null : value.get();
    }

    private <T> T either(T one, T other) {
        return random.nextBoolean() ? one : other;
    }
}
