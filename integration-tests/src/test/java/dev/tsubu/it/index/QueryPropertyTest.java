package dev.tsubu.it.index;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Page;
import dev.tsubu.Query;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.Threads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After racing writes, every way to ask gives what a plain filter over the rows gives. */
class QueryPropertyTest {
    // Joined without escapes, ("a", "b:c") would be ("a:b", "c"), and likewise with a comma.
    private static final List<String> AUTHORS = List.of("a", "a:b", "a,b");
    private static final List<String> STATES = List.of("c", "b:c", "b,c");
    private static final List<String> WORDS = List.of("", "t", "t\0", "t:%3A #");
    private static final List<String> NAMES = List.of("c", "b:c", "b,c", "", "1", "2", "3", "4", "5", "6", "7", "8");
    private static final List<Long> IDS = LongStream.range(-4, 28).boxed().toList();
    private static final Comparator<Tale> BY_KEY = comparing(Tale::id);
    private static final Comparator<Tale> BY_AT = comparing(Tale::at, nullsFirst(naturalOrder()));

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void queriesAgreeWithAFilter(Site site) {
        run(site, 1, 1);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void queriesAgreeWithAFilterForLonger(Site site) {
        run(site, 2, 6);
    }

    private static void run(Site site, long seed, int rounds) {
        Random random = new Random(seed);
        TaleTable tales = TaleTable.open(site.mapper());
        TaleTable fenced =
                TaleTable.open(site.builder(Tap.fenced(site.driver())).build());
        // Where commits are atomic, the indexes are clean throughout the first stage.
        List<List<TaleTable>> stages = List.of(List.of(tales), List.of(tales, fenced));
        for (List<TaleTable> writers : stages) {
            for (int round = 0; round < rounds; round++) {
                long writes = random.nextLong();
                Threads.race(4, thread -> write(writers.get(thread % writers.size()), new Random(writes + thread)));
                if (writers.contains(fenced)) {
                    letSomeExpire(tales, random);
                }
                compareAll(tales, random);
            }
        }
        tales.clear();
        assertThat(tales.getAll(IDS)).isEmpty();
        assertThat(tales.count()).isZero();
    }

    private static boolean write(TaleTable tales, Random random) {
        for (int i = 0; i < 15; i++) {
            Tale next = tale(pick(IDS, random), random);
            try {
                switch (random.nextInt(6)) {
                    case 0 -> tales.delete(next.id());
                    case 1 ->
                        tales.update(
                                next.id(),
                                old -> TaleTable.builder(old).tags(next.tags()).build());
                    case 2 ->
                        tales.update(
                                next.id(),
                                old -> TaleTable.builder(old).at(next.at()).build());
                    default -> tales.put(next);
                }
            } catch (UniqueViolationException expected) {
                // Slugs and aliases are few, so that writers race for them.
            }
        }
        return true;
    }

    private static void letSomeExpire(TaleTable tales, Random random) {
        List<Long> ids = Stream.generate(() -> pick(IDS, random)).limit(8).toList();
        ids.forEach(id -> tales.update(
                id,
                old -> TaleTable.builder(old).ends(Instant.now().plusMillis(40)).build()));
        Threads.await("the rows have expired", () -> tales.getAll(ids).isEmpty());
    }

    private static Tale tale(long id, Random random) {
        List<String> tags = Stream.generate(() -> pickOrNull(WORDS, random))
                .limit(random.nextInt(5))
                .toList();
        String alias = pick(NAMES, random);
        return new Tale(
                id,
                pickOrNull(AUTHORS, random),
                pickOrNull(NAMES, random),
                pickOrNull(STATES, random),
                random.nextInt(6) == 0 ? null : random.nextInt(8) - 3,
                random.nextInt(6) == 0 ? null : new Tale.Scene(pickOrNull(WORDS, random)),
                random.nextInt(6) == 0 ? null : tags,
                random.nextInt(4) == 0 ? List.of(alias, pick(NAMES, random), alias) : List.of(),
                "",
                null);
    }

    private static void compareAll(TaleTable tales, Random random) {
        Collection<Tale> rows = tales.getAll(IDS).values();
        assertThat(rows).isNotEmpty();
        assertThat(tales.count()).isEqualTo(rows.size());
        assertThat(IDS.stream().filter(tales::exists))
                .isEqualTo(rows.stream().map(Tale::id).toList());
        Check<Integer> byAt = new Check<>(rows, random, Tale::at, n -> n % 10 - 4, BY_AT.thenComparing(BY_KEY));
        Check<Long> byKey = new Check<>(rows, random, Tale::id, n -> n - 6L, BY_KEY);
        // One column with one order is a kind that 0.1.0 has, which puts equal values in the order of the key's text.
        Check<Integer> byAtAndText = new Check<>(
                rows, random, Tale::at, n -> n % 10 - 4, BY_AT.thenComparing(row -> Long.toString(row.id())));
        byAt.compare(tales.orderedByAt(), row -> true);
        byKey.compare(tales.orderedByKey(), row -> true);
        for (String author : AUTHORS) {
            byAtAndText.compare(tales.latestOf(author), row -> author.equals(row.author()));
            for (String state : STATES) {
                byAt.compare(
                        tales.findByAuthorAndState(author, state),
                        row -> author.equals(row.author()) && state.equals(row.state()));
            }
            for (String slug : NAMES) {
                assertThat(tales.findByAuthorAndSlug(author, slug).stream())
                        .isEqualTo(filter(rows, row -> author.equals(row.author()) && slug.equals(row.slug())));
            }
        }
        for (String word : WORDS) {
            byAt.compare(
                    tales.findByTags(word),
                    row -> row.tags() != null && row.tags().contains(word));
            byKey.compare(
                    tales.findBySceneCity(word),
                    row -> row.scene() != null && word.equals(row.scene().city()));
        }
        List<String> authors = List.of(pick(AUTHORS, random), pick(AUTHORS, random), pick(AUTHORS, random));
        byAtAndText.compare(
                authors.stream().map(tales::latestOf).reduce(Query::or).orElseThrow(),
                row -> row.author() != null && authors.contains(row.author()));
        List<String> words = WORDS.subList(1, 4);
        byAt.compare(
                words.stream().map(tales::findByTags).reduce(Query::or).orElseThrow(),
                row -> row.tags() != null && words.stream().anyMatch(row.tags()::contains));
        for (String alias : NAMES) {
            assertThat(tales.findByAliases(alias).stream())
                    .isEqualTo(filter(rows, row -> row.aliases().contains(alias)));
        }
    }

    private static List<Tale> filter(Collection<Tale> rows, Predicate<Tale> test) {
        return rows.stream().filter(test).toList();
    }

    private static <T> T pick(List<T> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }

    private static String pickOrNull(List<String> values, Random random) {
        return random.nextInt(6) == 0 ? null : pick(values, random);
    }

    /** Compares the queries of one order. {@code bound} makes a sort value of a number below 40. */
    private record Check<S extends Comparable<S>>(
            Collection<Tale> rows,
            Random random,
            Function<Tale, S> sort,
            IntFunction<S> bound,
            Comparator<Tale> order) {

        void compare(Query<S, Tale> group, Predicate<Tale> matches) {
            compare(group, matches, boundOrNone(), boundOrNone());
            List<S> some =
                    random.ints(random.nextInt(20), 0, 40).mapToObj(bound).toList();
            compare(
                    group.among(some),
                    matches.and(row -> some.stream().anyMatch(value -> value.equals(sort.apply(row)))),
                    boundOrNone(),
                    boundOrNone());
        }

        private S boundOrNone() {
            return random.nextBoolean() ? null : bound.apply(random.nextInt(40));
        }

        private void compare(Query<S, Tale> group, Predicate<Tale> matches, S from, S to) {
            boolean descending = random.nextBoolean();
            Comparator<S> values = nullsFirst(Comparator.<S>naturalOrder());
            List<Tale> inRange = rows.stream()
                    .filter(matches)
                    .filter(row -> values.compare(sort.apply(row), from) >= 0)
                    .filter(row -> to == null || values.compare(sort.apply(row), to) < 0)
                    .sorted(descending ? order.reversed() : order)
                    .toList();
            int skip = random.nextBoolean() ? 0 : random.nextInt(inRange.size() + 2);
            List<Tale> expected = inRange.stream().skip(skip).toList();
            Query<S, Tale> query =
                    (descending ? group.descending() : group).skip(skip).range(from, to);
            String what = Arrays.asList(from, to, descending, skip) + " of from, to, descending and skip";

            assertThat(query.count()).as(what).isEqualTo(expected.size());
            assertThat(query.estimateCount()).as(what).isGreaterThanOrEqualTo(expected.size());
            assertThat(query.first()).as(what).isEqualTo(expected.stream().findFirst());
            assertThat(query.stream().toList()).as(what).isEqualTo(expected);
            assertThat(pages(query, 1 + random.nextInt(6))).as(what).isEqualTo(expected);
        }

        private List<Tale> pages(Query<S, Tale> query, int size) {
            List<Tale> all = new ArrayList<>();
            String cursor = null;
            do {
                Page<Tale> page = query.page(size, cursor);
                cursor = page.next();
                assertThat(page.rows()).hasSizeBetween(cursor == null ? 0 : size, size);
                all.addAll(page.rows());
            } while (cursor != null);
            return all;
        }
    }
}
