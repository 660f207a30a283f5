package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the finders of indexes over several columns, embedded fields, elements and whole tables give. */
class IndexKindsTest {
    @Model(realName = "line")
    @Index(columns = "order")
    @Index
    @Index(columns = "sku", orderBy = "price")
    @Index(columns = "sku", orderBy = "box.weight", finder = "lightestOf")
    @Index(columns = {"order", "parts.colour"})
    record Line(@Key String order, @Key int number, String sku, int price, Box box, List<Part> parts) {}

    @Embeddable
    record Box(int weight, @Convert(Salted.class) String secret) {}

    @Embeddable
    record Part(String name, @Default("RED") Colour colour) {}

    enum Colour {
        RED,
        BLUE
    }

    static final class Salted implements Converter<String, String> {
        @Override
        public String toStored(String value) {
            return UUID.randomUUID() + value;
        }

        @Override
        public String fromStored(String stored) {
            return stored.substring(36);
        }
    }

    /** {@link Line} before its parts had a colour and its box a weight. */
    @Model(realName = "line")
    record OldLine(@Key String order, @Key int number, String sku, Named box, List<Named> parts) {}

    @Embeddable
    record Named(String name) {}

    /** {@link Story} once it has begun to normalise its tags. */
    @Model(realName = "story")
    @StripKeys
    record Lowered(@Key int id, @Column(rename = 5) @Index Set<String> tags) {
        Lowered {
            tags = Set.copyOf(
                    tags.stream().map(tag -> tag.toLowerCase(Locale.ROOT)).toList());
        }
    }

    @AutoClose
    private final Site memory = Stores.MEMORY.open();

    private final StoryTable stories = StoryTable.open(memory.mapper());

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void entriesFollowTheirRowAndLeaveWithIt(Site site) {
        StoryTable table = StoryTable.open(site.mapper());
        table.putAll(List.of(Story.of(10), Story.of(9)));

        assertThat(table.orderedByLikes().stream()).map(Story::id).containsExactly(9, 10);
        assertThat(table.findByTags("tea").range(0, 1).descending().stream())
                .map(Story::id)
                .containsExactly(10, 9);
        assertThat(table.findByPlaceCity("Kyoto").range(10, null).stream())
                .map(Story::id)
                .containsExactly(10);

        Story moved =
                new Story(9, "x", "y", 5, new Story.Place("Nara"), List.of("tea", "new"), List.of("a9", "c"), null);
        table.put(moved);

        moved.requireFoundIn(table);
        assertThat(table.findByTags("tag9").stream()).isEmpty();
        assertThat(table.findByAliases("b9")).isEmpty();
        assertThat(table.findByTenantAndSlug("acme", "slug9")).isEmpty();
        assertThat(table.orderedByLikes().stream()).map(Story::id).containsExactly(10, 9);
        table.deleteAll(List.of(9, 10));
        assertThat(site.keys()).containsOnly("story#meta");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void noTwoRowsShareAPairOrAnElement(Site site) {
        StoryTable table = StoryTable.open(site.mapper());
        table.put(Story.of(1));
        Set<String> before = site.keys();

        assertThatThrownBy(() ->
                        table.put(StoryTable.builder(Story.of(2)).slug("SLUG1").build()))
                .isInstanceOfSatisfying(
                        UniqueViolationException.class,
                        e -> assertThat(e.column()).isEqualTo("tenant, slug"));
        assertThatThrownBy(() -> table.put(Story.of(2).withAliases(List.of("free", "b1"))))
                .isInstanceOfSatisfying(
                        UniqueViolationException.class,
                        e -> assertThat(e.column()).isEqualTo("aliases"));

        assertThat(site.keys()).isEqualTo(before);
        table.put(StoryTable.builder(Story.of(2)).tenant("other").slug("slug1").build())
                .requireFoundIn(table);
    }

    @Test
    void nullInAnyMatchedColumnLeavesTheRowOut() {
        stories.put(new Story(1, "acme", null, 0, null, null, List.of(), null));
        stories.put(new Story(2, "acme", null, 0, new Story.Place(null), Arrays.asList(null, null), null, null));

        assertThat(memory.keys()).containsOnly("story#meta", "story:1", "story:2", "story#O::3:");
        assertThatThrownBy(() -> stories.ranked("acme", null)).hasMessageContaining("Null is not indexed");
    }

    @Test
    void repeatedElementsHaveOneEntry() {
        Story story = stories.put(Story.of(1).withTags(List.of("tea", "tea")).withAliases(List.of("a", "a")));
        story.requireFoundIn(stories);
        assertThat(memory.members("story#O:5:3:tea")).hasSize(1);

        stories.put(story.withTags(List.of("tea")).withAliases(List.of("a"))).requireFoundIn(stories);
    }

    @Test
    void separatorsInsideValuesNeverCollide() {
        List<String> texts = List.of(
                "", ",", "a", "a,", ",a", "a,a", "%2C", "a%2Ca", ":", "/", "\0", "x".repeat(200), "x".repeat(201));
        List<Story> rows = new ArrayList<>();
        texts.forEach(tenant ->
                texts.forEach(slug -> rows.add(new Story(rows.size(), tenant, slug, 0, null, null, null, null))));

        stories.putAll(rows);

        for (Story row : rows) {
            assertThat(stories.findByTenantAndSlug(row.tenant(), row.slug())).contains(row);
            assertThat(stories.ranked(row.tenant(), row.slug()).stream()).containsExactly(row);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aRowPastTheLimitOfElementsIsRefusedAndNothingIsWritten(Site site) {
        StoryTable table = StoryTable.open(site.mapper());
        table.put(Story.of(1));
        Set<String> before = site.keys();

        assertThatThrownBy(() -> table.insert(Story.of(2).withTags(many(1001))))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContainingAll("story.tags", "1001 elements, over the limit of 1000", "No row was changed");
        assertThatThrownBy(() -> table.update(1, story -> story.withAliases(many(1001))))
                .isInstanceOf(LimitExceededException.class);

        assertThat(site.keys()).isEqualTo(before);
        Story.of(1).requireFoundIn(table);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void theMappersBytesInARowDoNotGrowWithItsElements(Site site) {
        StoryTable table = StoryTable.open(site.mapper());
        Story full = table.put(Story.of(1).withTags(many(1000)).withAliases(many(1000)));

        assertThat(Envelope.of(RawMap.parse(site.read("story:1"))).entryIds()).hasSize(6);
        // A stamp, and six ids under their names.
        assertThat(site.read("story:1").length - StoryTable.SCHEMA.encode(full).length)
                .isLessThan(120);
        assertThat(table.findByTags("e999").stream()).containsExactly(full);
        assertThat(table.findByAliases("e999")).contains(full);
    }

    @Test
    void aBatchOfRowsWithManyElementsGetsADeadlineForEachPart() {
        Map<String, Set<Object>> deadlines = new HashMap<>();
        Driver driver = memory.driver();
        Driver watched = (Driver) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Driver.class, ScanSupport.class, OrderedSetSupport.class, AtomicSupport.class},
                (proxy, method, arguments) -> {
                    if (arguments != null && arguments[arguments.length - 1] instanceof Deadline deadline) {
                        deadlines
                                .computeIfAbsent(
                                        method.getName(), name -> Collections.newSetFromMap(new IdentityHashMap<>()))
                                .add(deadline);
                    }
                    return method.invoke(driver, arguments);
                });
        StoryTable table = StoryTable.open(memory.builder(watched).build());
        List<Story> rows = IntStream.range(0, 12)
                .mapToObj(id -> Story.of(id).withTags(many(1000)))
                .toList();

        table.putAll(rows);
        assertThat(deadlines.remove("commitAll")).hasSize(3);
        assertThat(table.findByTags("e999").stream()).isEqualTo(rows);

        table.deleteAll(rows.stream().map(Story::id).toList());
        assertThat(deadlines.remove("commitAll")).hasSize(3);
        assertThat(memory.keys()).containsOnly("story#meta");
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY", "REDIS", "DRIP"})
    void aTransactionSwapsPairsAndElementsOrWritesNothing(Stores store) {
        try (Site site = store.open()) {
            Mapper mapper = site.mapper();
            StoryTable table = StoryTable.open(mapper);
            table.putAll(List.of(Story.of(1), Story.of(2)));
            Story one = StoryTable.builder(Story.of(1))
                    .slug("slug2")
                    .aliases(List.of("a1", "b2"))
                    .build();
            Story two = StoryTable.builder(Story.of(2))
                    .slug("slug1")
                    .aliases(List.of("a2", "b1"))
                    .tags(List.of("tea"))
                    .build();

            assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                        tx.put(table, one);
                        tx.put(table, two.withAliases(List.of("a2", "a1")));
                    }))
                    .isInstanceOf(UniqueViolationException.class);
            assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                        tx.put(table, one);
                        tx.put(table, two.withTags(many(1001)));
                    }))
                    .isInstanceOf(LimitExceededException.class);
            Story.of(1).requireFoundIn(table);
            Story.of(2).requireFoundIn(table);

            mapper.useTransaction(tx -> {
                tx.put(table, one);
                tx.put(table, two);
            });
            one.requireFoundIn(table);
            two.requireFoundIn(table);
            table.deleteAll(List.of(1, 2));
            assertThat(site.keys()).containsOnly("story#meta");
        }
    }

    @Test
    void keyPartsAndEmbeddedFieldsMatchAndSort() {
        var lines = IndexKindsTest_LineTable.open(memory.mapper());
        Line nine = new Line("a", 9, "tea", 5, new Box(2, "s"), List.of(new Part("p", Colour.BLUE)));
        Line ten = new Line("a", 10, "tea", 5, new Box(2, "s"), List.of());
        Line other = new Line("b", 1, "tea", 7, null, List.of(new Part("p", Colour.BLUE)));
        lines.putAll(List.of(other, ten, nine));

        assertThat(lines.findByOrder("a").stream()).containsExactly(nine, ten);
        assertThat(lines.orderedByKey().range(new IndexKindsTest_LineTable.Key("a", 10), null).stream())
                .containsExactly(ten, other);
        assertThat(lines.lightestOf("tea").stream()).containsExactly(other, nine, ten);
        assertThat(lines.findByOrderAndPartsColour("a", Colour.BLUE).stream()).containsExactly(nine);
        // 0.1.0 can declare this one, so equal prices stay in the order of the keys' text.
        assertThat(lines.findBySku("tea").stream()).containsExactly(ten, nine, other);
    }

    @Test
    void anEmbeddedFieldThatARowLacksIsIndexedAsItReads() {
        IndexKindsTest_OldLineTable.open(memory.mapper())
                .put(new OldLine("a", 1, "tea", new Named("b"), List.of(new Named("p"))));
        var lines = IndexKindsTest_LineTable.open(memory.mapper());

        lines.rebuildIndexes();

        assertThat(lines.findByOrderAndPartsColour("a", Colour.RED).stream()).hasSize(1);
        assertThat(lines.lightestOf("tea").range(0, 1).stream()).hasSize(1);
    }

    @Test
    void aRebuildStoresElementsAsTheyNowRead() {
        Story_BareTable.open(memory.mapper())
                .put(Story.of(1).withTags(List.of("Tea", "A", "B", "C", "D")).bare());
        var lowered = IndexKindsTest_LoweredTable.open(memory.mapper());

        lowered.rebuildIndexes();

        assertThat(lowered.findByTags("tea").stream()).hasSize(1);
        assertThat(lowered.rebuildIndexes().changed()).isZero();
    }

    @Test
    void oneOfAColumnsOrdersIsDroppedByItsFinder() {
        var lines = IndexKindsTest_LineTable.open(IndexLifecycleTest.hurried(memory));
        lines.put(new Line("a", 1, "tea", 5, null, null));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> lines.dropIndex("sku"))
                .withMessage(
                        "Table 'line' has several indexes on 'sku'; name one of the finders [findBySku, lightestOf]");
        lines.dropIndex("lightestOf");

        assertThatThrownBy(() -> lines.lightestOf("tea").page(1, null))
                .isInstanceOf(IndexNotReadyException.class)
                .hasMessageContaining("the index of lightestOf was dropped");
        assertThat(lines.findBySku("tea").stream()).hasSize(1);
    }

    private static List<String> many(int count) {
        return IntStream.range(0, count).mapToObj(i -> "e" + i).toList();
    }
}
