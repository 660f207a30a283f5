package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyCountersTest extends WithStores {
    private static final String ODD = "a b:c%";

    @ParameterizedTest
    @ValueSource(strings = {"redis to drip", "drip to redis", "drip to memcached", "memcached to redis"})
    void namedCountersComeAlongWithTheirWindows(String route) throws IOException {
        Place from = filled(place(route.substring(0, route.indexOf(' '))));
        Place to = place(route.substring(route.lastIndexOf(' ') + 1));
        String keys = route.startsWith("memcached") ? "--keys=" + file(dumpOf(MEMCACHED)) : schema;

        Run.tsubu("copy", from, to, "note", "--counters", "ids", "--counters", ODD, keys)
                .ends(0, "Copied the counters 'ids': 2 counts", "left behind: other");

        assertThat(to.get("note:a")).isNotNull();
        to.application(mapper -> {
            assertThat(mapper.counters("ids").add("order", 1)).isEqualTo(42);
            assertThat(mapper.counters("ids").get("least")).isEqualTo(Long.MIN_VALUE);
            assertThat(mapper.counters(ODD).get(ODD)).isEqualTo(7);
            assertThat(mapper.counters("other").get("a")).isZero();
        });
        if (!route.endsWith("memcached")) {
            Map<String, Duration> lifetimes = to.lifetimes();
            assertThat(lifetimes.get("#count:ids:order")).isZero();
            assertThat(lifetimes.get("#count:a%20b%3Ac%25:a%20b%3Ac%25"))
                    .isBetween(Duration.ofMinutes(50), Duration.ofMinutes(61));
        }
    }

    @Test
    void countersAreNeverLeftBehindUnasked() {
        Place from = filled(Place.in(REDIS));
        Place to = Place.in(REDIS);

        Run.tsubu("copy", from, to, "note").ends(3, "has counters", "ids, other", "--counters", "Nothing was written");
        assertThat(to.contents()).isEmpty();

        Run.tsubu("copy", from, to, "note", "--without-counters").succeeds();
        assertThat(to.contents()).containsOnlyKeys("note:a");
        Run.tsubu("export", from, "note").ends(0, "left behind", "ids, other", "--counters");
    }

    @Test
    void anotherCountInTheTargetIsReplacedOnlyWithOverwrite() {
        Place from = filled(Place.in(REDIS));
        Place to = Place.in(REDIS);
        to.application(mapper -> mapper.counters("ids").add("order", 99));

        Run.tsubu("copy", from, to, "note", "--counters", "ids").ends(3, "'ids'", "'order'", "--overwrite");
        assertThat(to.contents()).containsOnlyKeys("#count:ids:order");

        Run.tsubu("copy", from, to, "--counters", "ids", "--overwrite").succeeds();
        Run.tsubu("copy", from, to, "--counters", "ids").succeeds();
        to.application(mapper -> assertThat(mapper.counters("ids").get("order")).isEqualTo(41));
    }

    @Test
    void copyOfTablesRaisesASequenceButNeverLowersIt() {
        Place from = filled(Place.in(REDIS));
        Place ahead = Place.in(REDIS);
        Place behind = Place.in(REDIS);
        ahead.application(mapper -> mapper.counters("ids").add("order", 99));
        behind.application(mapper -> mapper.counters("ids").add("order", 5));

        Run.tsubu("copy", from, ahead, "note", "--counters", "ids", "--overwrite")
                .ends(3, "a higher count for 'order'", "Nothing was written");
        Run.tsubu("copy", from, behind, "note", "--counters", "ids", "--overwrite")
                .succeeds();

        ahead.application(
                mapper -> assertThat(mapper.counters("ids").get("order")).isEqualTo(99));
        behind.application(
                mapper -> assertThat(mapper.counters("ids").get("order")).isEqualTo(41));
    }

    @Test
    void moreCountsThanOneBatchAreCopied() {
        Place from = place("drip");
        Place to = Place.in(REDIS);
        from.application(mapper ->
                IntStream.range(1, 600).forEach(i -> mapper.counters("n").add("k" + i, i)));

        Run.tsubu("copy", from, to, "--counters", "n").ends(0, "599 counts");

        to.application(mapper -> IntStream.range(1, 600)
                .forEach(i -> assertThat(mapper.counters("n").get("k" + i)).isEqualTo(i)));
    }

    @Test
    void aStoreThatCannotListCountsSaysSoAndTakesAList() throws IOException {
        Place from = filled(Place.in(MEMCACHED));
        Place to = Place.in(REDIS);
        Path rows = file("a");

        Run.tsubu("copy", from, to, "note", "--keys", rows, "--counters", "ids").ends(2, "cannot list counts");
        Run.tsubu("copy", from, to, "note", "--keys", rows).ends(0, "cannot list them", "--counters");
        Run.tsubu("copy", from, to, "--counters", "ids", "--keys", file("ids\torder"))
                .succeeds();

        to.application(mapper -> assertThat(mapper.counters("ids").get("order")).isEqualTo(41));
    }

    @Test
    void aMistypedNameOrNoneIsNoSuccess() {
        Place from = filled(Place.in(REDIS));

        Run.tsubu("copy", from, Place.in(REDIS), "--counters", "idz").ends(1, "no count of the counters 'idz'");
        Run.tsubu("copy", from, Place.in(REDIS)).ends(2, "MODEL", "--counters");
    }

    private Place place(String store) {
        return store.equals("drip")
                ? Place.in(directory.resolve("drip"))
                : Place.in(store.equals("redis") ? REDIS : MEMCACHED);
    }

    private static Place filled(Place place) {
        place.application(mapper -> {
            Models_NoteTable.open(mapper).put(new Models.Note("a", null));
            mapper.counters("ids").add("order", 41);
            mapper.counters("ids").add("least", Long.MIN_VALUE);
            mapper.counters(ODD, Duration.ofHours(1)).add(ODD, 7);
            mapper.counters("other").add("a", 1);
        });
        return place;
    }
}
