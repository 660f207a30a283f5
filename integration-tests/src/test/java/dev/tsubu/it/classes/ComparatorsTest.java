package dev.tsubu.it.classes;

import static dev.tsubu.it.classes.Stored.roundTrip;
import static dev.tsubu.it.classes.Stored.row;
import static java.lang.String.CASE_INSENSITIVE_ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Schema;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** A comparator is not stored: it comes back from the model's own code, or the row is refused. */
class ComparatorsTest {
    @Embeddable
    record Person(String name, int age) {}

    @Model
    @StripKeys
    static class Request {
        @Key
        int id;

        private Map<String, String> headers = new TreeMap<>(CASE_INSENSITIVE_ORDER);
        final Set<String> names = new TreeSet<>(CASE_INSENSITIVE_ORDER);
        NavigableSet<Person> people = new TreeSet<>(Comparator.comparing(Person::age));
        Collection<String> unique = new HashSet<>();
        Set<String> plain;
        List<Part> parts;
    }

    @Embeddable
    static final class Part {
        final SortedMap<String, Integer> sizes = new TreeMap<>(Comparator.reverseOrder());
        Set<String> plain;
    }

    private static Request again(Request request) {
        Schema<Integer, Request> schema = ComparatorsTest_RequestTable.SCHEMA;
        return schema.decode(0, schema.encode(request));
    }

    @Test
    void fieldKeepsTheComparatorOfItsInitialValue() {
        Request request = new Request();
        request.headers.put("Accept", "tea");
        request.names.add("Ada");
        request.people.addAll(List.of(new Person("a", 9), new Person("b", 3)));
        request.unique.add("x");
        request.parts = List.of(new Part(), new Part());
        request.parts.get(1).sizes.putAll(Map.of("a", 1, "b", 2));

        Request again = again(request);
        again.people.add(new Person("c", 5));

        assertThat(again.headers.get("ACCEPT")).isEqualTo("tea");
        assertThat(again.names.contains("ADA")).isTrue();
        assertThat(again.people).extracting(Person::name).containsExactly("b", "c", "a");
        assertThat(again.unique.add("x")).isFalse();
        assertThat(again.parts.get(1).sizes.firstKey()).isEqualTo("b");
    }

    @Test
    void unsortedValueLosesNothingToTheFieldsComparator() {
        Request request = new Request();
        request.headers = Map.of("a", "1", "A", "2");

        assertThat(again(request).headers).isEqualTo(Map.of("a", "1", "A", "2"));
        assertThat(ComparatorsTest_RequestTable.SCHEMA.decode(0, row("names", List.of("a", "A"))).names)
                .containsExactly("a", "A");
    }

    @Model
    static class Words {
        @Key
        int id;

        SortedSet<String> words = new TreeSet<>(CASE_INSENSITIVE_ORDER);
    }

    @Test
    void sortedFieldThatCannotHoldWhatWasStoredRefusesTheRow() {
        assertThatThrownBy(() -> ComparatorsTest_WordsTable.SCHEMA.decode(0, row("words", List.of("a", "A"))))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("takes two stored elements for one");
    }

    @Test
    void comparatorThatTheFieldDoesNotStartWithIsRefused() {
        Request valid = again(new Request());
        Request none = new Request();
        none.plain = new TreeSet<>(CASE_INSENSITIVE_ORDER);
        Request natural = new Request();
        natural.headers = new TreeMap<>();
        Request other = new Request();
        other.people = new TreeSet<>(Comparator.comparing(Person::name));
        other.people.addAll(List.of(new Person("a", 9), new Person("b", 3)));
        valid.parts = List.of(new Part());
        valid.parts.get(0).plain = none.plain;

        assertRefused(() -> again(none), "Request.plain");
        assertRefused(() -> again(natural), "Request.headers");
        assertRefused(() -> again(other), "Request.people");
        assertRefused(() -> again(valid), "Part.plain");
    }

    @Model
    record Plain(
            @Key int id,
            Set<String> set,
            SortedSet<Person> people,
            Optional<Set<String>> optional,
            Map<String, Set<String>> nested,
            Tags inline) {}

    @Inline
    record Tags(Set<String> all) {}

    @Test
    void recordRefusesAComparatorAtAnyDepth() {
        Set<String> anyCase = new TreeSet<>(CASE_INSENSITIVE_ORDER);
        SortedSet<Person> people = new TreeSet<>(Comparator.comparing(Person::age));
        people.add(new Person("a", 1));

        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().set(anyCase)), "Plain.set");
        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().people(people)), "Plain.people");
        assertRefused(
                () -> encode(ComparatorsTest_PlainTable.builder().optional(Optional.of(anyCase))), "Plain.optional");
        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().nested(Map.of("k", anyCase))), "Plain.nested");
        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().inline(new Tags(anyCase))), "Plain.inline");
    }

    @Test
    void naturalOrderNeedsNoComparator() {
        Set<String> natural = new TreeSet<>(Comparator.<String>naturalOrder());
        natural.addAll(List.of("b", "a"));
        Plain plain = new Plain(
                1,
                Collections.unmodifiableSet(natural),
                null,
                Optional.of(natural),
                Map.of("k", natural),
                new Tags(natural));

        assertThat(roundTrip(ComparatorsTest_PlainTable.SCHEMA, plain)).isEqualTo(plain);
    }

    @Model
    record Normalised(@Key int id, Map<String, String> headers) {
        Normalised {
            Map<String, String> anyCase = new TreeMap<>(CASE_INSENSITIVE_ORDER);
            anyCase.putAll(headers);
            headers = anyCase;
        }
    }

    @Test
    void constructorMaySupplyTheComparator() {
        Normalised again =
                roundTrip(ComparatorsTest_NormalisedTable.SCHEMA, new Normalised(1, Map.of("Accept", "tea")));

        assertThat(again.headers().get("ACCEPT")).isEqualTo("tea");
    }

    @Model
    static class Guarded {
        @Key
        int id;

        Map<String, String> headers = Collections.synchronizedMap(new TreeMap<>(CASE_INSENSITIVE_ORDER));
        Set<String> names = Collections.unmodifiableSet(new TreeSet<>(CASE_INSENSITIVE_ORDER));
    }

    @Test
    void comparatorBehindAViewComesBackFromTheInitialValue() {
        Guarded row = new Guarded();
        row.headers.put("Accept", "tea");
        Set<String> names = new TreeSet<>(CASE_INSENSITIVE_ORDER);
        names.add("Ada");
        row.names = Collections.unmodifiableSet(names);

        Guarded again = roundTrip(ComparatorsTest_GuardedTable.SCHEMA, row);

        assertThat(again.headers.get("ACCEPT")).isEqualTo("tea");
        assertThat(again.names.contains("ADA")).isTrue();
    }

    @Test
    void comparatorBehindAViewIsRefusedIfItWouldNotComeBack() {
        Set<String> anyCase = Collections.unmodifiableSet(new TreeSet<>(CASE_INSENSITIVE_ORDER));
        Map<String, Set<String>> map = Collections.unmodifiableMap(new TreeMap<>(CASE_INSENSITIVE_ORDER));

        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().set(anyCase)), "Plain.set");
        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().nested(map)), "Plain.nested");
        assertRefused(() -> encode(ComparatorsTest_PlainTable.builder().nested(Map.of("k", anyCase))), "Plain.nested");
    }

    private static void encode(ComparatorsTest_PlainTable.Builder row) {
        ComparatorsTest_PlainTable.SCHEMA.encode(row.build());
    }

    private static void assertRefused(Runnable write, String column) {
        assertThatIllegalArgumentException()
                .isThrownBy(write::run)
                .withMessageStartingWith("Cannot encode " + column + ": ")
                .withMessageContaining("would not come back");
    }
}
