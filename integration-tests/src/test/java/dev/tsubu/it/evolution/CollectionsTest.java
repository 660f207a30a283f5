package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an older release's change to a list, a set or a map keeps of a newer release's data. */
class CollectionsTest {
    @Model(realName = "cart")
    record Old(
            @Key long id,
            List<Line> lines,
            Set<Line> saved,
            Set<Money> accepted,
            Map<Money, Integer> totals,
            Map<String, Line> named) {}

    @Model(realName = "cart")
    record New(
            @Key long id,
            List<NewLine> lines,
            Set<NewLine> saved,
            Set<NewMoney> accepted,
            Map<NewMoney, Integer> totals,
            Map<String, NewLine> named) {}

    enum Money {
        @UnknownValue
        OTHER,
        JPY,
        GBP
    }

    enum NewMoney {
        @UnknownValue
        OTHER,
        JPY,
        GBP,
        USD,
        EUR
    }

    @Embeddable
    record Line(String item, int count) {}

    @Embeddable
    record NewLine(String item, int count, String note) {}

    /** Sorts its lines, leaves some out, and reads a column that the stored lines lack. */
    @Model(realName = "cart")
    record Tidy(@Key long id, List<SizedLine> lines) {
        Tidy {
            lines = lines.stream()
                    .filter(line -> line.count() > 0)
                    .sorted(Comparator.comparing(SizedLine::item))
                    .toList();
        }
    }

    @Embeddable
    record SizedLine(String item, int count, @Default("M") String size) {}

    @Model(realName = "cart")
    record WithoutNotes(@Key long id, List<BareLine> lines) {}

    @Embeddable
    @Retired(names = "note")
    record BareLine(String item, int count) {}

    private static final NewLine TEA = new NewLine("tea", 1, "green");
    private static final NewLine JAM = new NewLine("jam", 1, "plum");
    private static final NewLine BLACK_TEA = new NewLine("tea", 1, "black");
    private static final NewLine RICE = new NewLine("rice", 2, null);

    @AutoClose
    private final Mapper memory = Mapper.open("memory:");

    private CollectionsTest_OldTable older = CollectionsTest_OldTable.open(memory);
    private CollectionsTest_NewTable newer = CollectionsTest_NewTable.open(memory);

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void addingToAListOrASetKeepsNewerFieldsAndConstants(Site site) {
        use(site);
        newer.put(row().lines(List.of(TEA, JAM))
                .accepted(setOf(NewMoney.USD, NewMoney.EUR))
                .build());

        change(row -> CollectionsTest_OldTable.builder(row)
                .lines(List.of(row.lines().get(0), row.lines().get(1), seen(RICE)))
                .accepted(setOf(Money.OTHER, Money.JPY)));

        assertThat(stored().lines()).containsExactly(TEA, JAM, RICE);
        assertThat(stored().accepted()).containsExactly(NewMoney.USD, NewMoney.EUR, NewMoney.JPY);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void changingAKnownKeysValueKeepsEveryUnknownKey(Site site) {
        use(site);
        newer.put(row().totals(Map.of(NewMoney.JPY, 1, NewMoney.USD, 20, NewMoney.EUR, 300))
                .build());

        changeTotal(Money.JPY, 2);

        assertThat(stored().totals()).isEqualTo(Map.of(NewMoney.JPY, 2, NewMoney.USD, 20, NewMoney.EUR, 300));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void anEditOfAnElementWithUnknownContentIsRefused(Site site) {
        use(site);
        New before = newer.put(row().lines(List.of(TEA, JAM)).build());

        assertThatThrownBy(() -> setLines(new Line("tea", 2), seen(JAM)))
                .isInstanceOfSatisfying(
                        SchemaMismatchException.class, e -> assertThat(e.key()).contains(1L))
                .hasMessageContainingAll("column lines of table 'cart'", "edits an element", "No row was changed");

        assertThat(stored()).isEqualTo(before);
    }

    @Test
    void anEditIsRefusedAlsoIfItsElementMoves() {
        newer.put(row().lines(List.of(TEA, JAM)).build());

        assertThatThrownBy(() -> setLines(seen(JAM), new Line("tea", 2))).isInstanceOf(SchemaMismatchException.class);
    }

    @Test
    void oneChangeMayDropTheOldestAndAppendAnother() {
        newer.put(row().lines(List.of(TEA, JAM)).build());

        setLines(seen(JAM), new Line("rice", 1));

        assertThat(stored().lines()).containsExactly(JAM, new NewLine("rice", 1, null));
    }

    @Test
    void anElementWithNothingInCommonReplacesAnother() {
        newer.put(row().lines(List.of(TEA, JAM)).build());

        setLines(seen(RICE), seen(JAM));

        assertThat(stored().lines()).containsExactly(RICE, JAM);
    }

    @Test
    void elementsThatLookAlikeKeepTheirOrder() {
        newer.put(row().lines(List.of(TEA, JAM, BLACK_TEA)).build());

        setLines(seen(JAM), seen(TEA), seen(TEA));

        assertThat(stored().lines()).containsExactly(JAM, TEA, BLACK_TEA);
    }

    @Test
    void aNewCopyOfAnElementTakesNothingFromIt() {
        newer.put(row().lines(List.of(JAM, TEA)).build());

        setLines(seen(TEA), seen(JAM), seen(TEA));

        assertThat(stored().lines()).containsExactly(new NewLine("tea", 1, null), JAM, TEA);
    }

    @Test
    void removingOneOfTwoThatDifferOnlyInWhatIsUnknownIsRefused() {
        newer.put(row().lines(List.of(TEA, BLACK_TEA)).build());

        assertThatThrownBy(() -> setLines(seen(TEA)))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContaining("some of several elements");
    }

    @Test
    void removingOneOfTwoEqualElementsNeedsNoChoice() {
        newer.put(row().lines(List.of(TEA, TEA)).build());

        setLines(seen(TEA));

        assertThat(stored().lines()).containsExactly(TEA);
    }

    @Test
    void aSetKeepsAllThatItReadAsOneElement() {
        newer.put(row().saved(new LinkedHashSet<>(List.of(TEA, JAM, BLACK_TEA))).build());

        change(row -> CollectionsTest_OldTable.builder(row).saved(setOf(seen(RICE), seen(TEA))));

        assertThat(stored().saved()).containsExactly(RICE, TEA, BLACK_TEA);
    }

    @Test
    void theValueOfAnUnknownKeyChangesOnlyIfThereIsOneSuchKey() {
        newer.put(row().totals(Map.of(NewMoney.USD, 20)).build());
        changeTotal(Money.OTHER, 21);
        assertThat(stored().totals()).isEqualTo(Map.of(NewMoney.USD, 21));

        newer.put(row().totals(Map.of(NewMoney.USD, 20, NewMoney.EUR, 300)).build());
        assertThatThrownBy(() -> changeTotal(Money.OTHER, 21))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContaining("several unknown");
    }

    @Test
    void aMapsValuesMergeByKeyAndMayMoveToANewOne() {
        newer.put(row().named(Map.of("a", TEA, "b", JAM)).build());

        change(row -> CollectionsTest_OldTable.builder(row).named(Map.of("a", new Line("tea", 5), "c", seen(JAM))));

        assertThat(stored().named()).isEqualTo(Map.of("a", new NewLine("tea", 5, "green"), "c", JAM));
    }

    @Test
    void movingOneOfTwoValuesThatLookAlikeIsRefused() {
        newer.put(row().named(Map.of("a", TEA, "b", BLACK_TEA)).build());

        assertThatThrownBy(() ->
                        change(row -> CollectionsTest_OldTable.builder(row).named(Map.of("c", seen(TEA)))))
                .isInstanceOf(SchemaMismatchException.class);
    }

    @Test
    void elementsAreFoundAlthoughAConstructorSortsThemAndADefaultFillsThem() {
        newer.put(row().lines(List.of(TEA, JAM)).build());

        addRiceTidily();

        assertThat(stored().lines()).containsExactly(JAM, RICE, TEA);
    }

    @Test
    void anElementThatAConstructorLeavesOutIsNotLost() {
        newer.put(row().lines(List.of(TEA, new NewLine("jam", 0, "sold out"))).build());

        assertThatThrownBy(this::addRiceTidily)
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContaining("a constructor or a converter");
    }

    @Test
    void aRetiredFieldStopsNoEdit() {
        newer.put(row().lines(List.of(TEA)).build());

        CollectionsTest_WithoutNotesTable.open(memory)
                .update(1L, row -> new WithoutNotes(1, List.of(new BareLine("tea", 2))));

        assertThat(stored().lines()).containsExactly(new NewLine("tea", 2, null));
    }

    private void use(Site site) {
        older = CollectionsTest_OldTable.open(site.mapper());
        newer = CollectionsTest_NewTable.open(site.mapper());
    }

    private void addRiceTidily() {
        CollectionsTest_TidyTable.open(memory)
                .update(
                        1L,
                        row -> new Tidy(
                                1,
                                Stream.concat(row.lines().stream(), Stream.of(new SizedLine("rice", 2, "L")))
                                        .toList()));
    }

    private void change(Function<Old, CollectionsTest_OldTable.Builder> edit) {
        older.update(1L, row -> edit.apply(row).build());
    }

    private void setLines(Line... lines) {
        change(row -> CollectionsTest_OldTable.builder(row).lines(List.of(lines)));
    }

    private void changeTotal(Money money, int total) {
        change(row -> {
            Map<Money, Integer> totals = new LinkedHashMap<>(row.totals());
            totals.put(money, total);
            return CollectionsTest_OldTable.builder(row).totals(totals);
        });
    }

    private New stored() {
        return newer.get(1L).orElseThrow();
    }

    private static CollectionsTest_NewTable.Builder row() {
        return CollectionsTest_NewTable.builder().id(1);
    }

    private static Line seen(NewLine line) {
        return new Line(line.item(), line.count());
    }

    private static <T> Set<T> setOf(T first, T second) {
        return new LinkedHashSet<>(List.of(first, second));
    }
}
