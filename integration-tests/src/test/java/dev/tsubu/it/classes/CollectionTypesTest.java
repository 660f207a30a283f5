package dev.tsubu.it.classes;

import static dev.tsubu.it.classes.Stored.row;
import static java.lang.String.CASE_INSENSITIVE_ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Schema;
import dev.tsubu.Table;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's collection types, in records and in classes. */
@SuppressWarnings({"JdkObsolete", "NonApiType"}) // The concrete types are what this tests.
class CollectionTypesTest {
    enum Size {
        S,
        M
    }

    @Model
    @StripKeys
    record Families(
            @Key int id,
            @Column(rename = 1) Collection<Integer> collection,
            @Column(rename = 2) ArrayList<Integer> arrayList,
            @Column(rename = 3) LinkedList<Integer> linkedList,
            @Column(rename = 4) HashSet<Integer> hashSet,
            @Column(rename = 5) LinkedHashSet<Integer> linkedHashSet,
            @Column(rename = 6) EnumSet<Size> enumSet,
            @Column(rename = 7) SortedSet<Integer> sortedSet,
            @Column(rename = 8) NavigableSet<Integer> navigableSet,
            @Column(rename = 9) TreeSet<Integer> treeSet,
            @Column(rename = 10) HashMap<Integer, Integer> hashMap,
            @Column(rename = 11) LinkedHashMap<Integer, Integer> linkedHashMap,
            @Column(rename = 12) EnumMap<Size, Integer> enumMap,
            @Column(rename = 13) SortedMap<Integer, Integer> sortedMap,
            @Column(rename = 14) NavigableMap<Integer, Integer> navigableMap,
            @Column(rename = 15) TreeMap<Integer, Integer> treeMap,
            @Column(rename = 16) Map<? extends Size, ? extends List<? extends Integer>> wild,
            @Column(rename = 17) Optional<? extends Size> optional) {}

    @Test
    void eachFamilyIsStoredAsAListSetOrMapIs() {
        List<Integer> list = List.of(2, 1);
        Map<Integer, Integer> map = new LinkedHashMap<>();
        map.put(2, 4);
        map.put(1, 3);
        Families row = new Families(
                0,
                list,
                new ArrayList<>(list),
                new LinkedList<>(list),
                new LinkedHashSet<>(list),
                new LinkedHashSet<>(list),
                EnumSet.of(Size.M),
                new TreeSet<>(list),
                new TreeSet<>(list),
                new TreeSet<>(list),
                new LinkedHashMap<>(map),
                new LinkedHashMap<>(map),
                new EnumMap<>(Map.of(Size.S, 5)),
                new TreeMap<>(map),
                new TreeMap<>(map),
                new TreeMap<>(map),
                Map.of(Size.S, list),
                Optional.of(Size.M));
        byte[] golden = HexFormat.of().parseHex("""
                de0011 01920201 02920201 03920201 04920201 05920201 0691a14d 07920102 08920102 09920102
                0a8202040103 0b8202040103 0c81a15305 0d8201030204 0e8201030204 0f8201030204 1081a153920201 11a14d
                """.replaceAll("\\s", ""));
        Schema<Integer, Families> schema = CollectionTypesTest_FamiliesTable.SCHEMA;

        Families read = schema.decode(0, golden);

        assertThat(schema.encode(row)).isEqualTo(golden);
        assertThat(schema.encode(CollectionTypesTest_FamiliesTable.builder(read).build()))
                .isEqualTo(golden);
        assertThat(read).isEqualTo(row);
        assertThat(List.of(
                        read.collection(),
                        read.sortedSet(),
                        read.navigableSet(),
                        read.wild().get(Size.S)))
                .allSatisfy(
                        values -> assertThatThrownBy(values::clear).isInstanceOf(UnsupportedOperationException.class));
        assertThat(read.sortedMap()).isUnmodifiable();
        assertThat(read.navigableMap()).isUnmodifiable();
    }

    @Model
    static class Defaults {
        @Key
        int id;

        @Default("[]")
        List<String> list;

        @Default("[]")
        EnumSet<Size> sizes;

        @Default("[]")
        SortedSet<String> sorted = new TreeSet<>(CASE_INSENSITIVE_ORDER);

        @Default("{}")
        Map<String, Size> map;
    }

    @Model
    record FixedDefaults(
            @Key int id,
            @Default("[]") Collection<String> collection,
            @Default("[]") NavigableSet<String> sorted,
            @Default("{}") EnumMap<Size, String> map) {}

    @Test
    void emptyDefaultIsOfTheColumnsFamily() {
        Defaults changed = CollectionTypesTest_DefaultsTable.SCHEMA.decode(1, row());
        changed.list.add("a");
        changed.sizes.add(Size.S);
        changed.sorted.addAll(List.of("a", "A"));
        changed.map.put("a", Size.S);
        FixedDefaults fixed = CollectionTypesTest_FixedDefaultsTable.SCHEMA.decode(1, row());

        assertThat(changed.sorted).hasSize(1);
        assertThat(CollectionTypesTest_DefaultsTable.SCHEMA.decode(1, row()).list)
                .isEmpty();
        assertThat(fixed.collection()).isUnmodifiable().isEmpty();
        assertThat(fixed.sorted()).isUnmodifiable().isEmpty();
        assertThat(fixed.map()).isEmpty();
    }

    @Embeddable
    record Shelf(List<String> titles, Box box) {}

    @Embeddable
    static class Box {
        Set<String> labels = new HashSet<>();
    }

    @Model
    static class Library {
        @Key
        long id;

        private List<String> tags = List.of();
        Map<String, List<Set<Size>>> deep;
        Optional<List<String>> optional;
        List<? extends List<? extends Size>> wild;
        Shelf shelf;
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void classGetsMutableCollectionsAndARecordUnmodifiableOnesAtAnyDepth(Site site) {
        Table<Long, Library> libraries = CollectionTypesTest_LibraryTable.open(site.mapper());
        libraries.put(CollectionTypesTest_LibraryTable.builder()
                .deep(Map.of("k", List.of(Set.of())))
                .optional(Optional.of(List.of()))
                .wild(List.<List<Size>>of(List.of(Size.S)))
                .shelf(new Shelf(new ArrayList<>(), new Box()))
                .build());

        libraries.update(0L, library -> {
            library.tags.add("tea");
            library.deep.get("k").get(0).add(Size.M);
            library.deep.get("k").add(Set.of());
            library.deep.put("l", List.of());
            library.optional.orElseThrow().add("o");
            library.wild.get(0).clear();
            library.shelf.box().labels.add("fragile");
            return library;
        });

        Library library = libraries.get(0L).orElseThrow();
        assertThat(library.tags).containsExactly("tea");
        assertThat(library.deep).isEqualTo(Map.of("k", List.of(Set.of(Size.M), Set.of()), "l", List.of()));
        assertThat(library.optional).contains(List.of("o"));
        assertThat(library.wild).isEqualTo(List.of(List.of()));
        assertThat(library.shelf.box().labels).containsExactly("fragile");
        assertThat(library.shelf.titles()).isUnmodifiable();
    }
}
