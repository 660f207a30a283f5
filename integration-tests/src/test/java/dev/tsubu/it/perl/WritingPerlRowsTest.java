package dev.tsubu.it.perl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.perl.Item.Part;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritingPerlRowsTest extends OnMemcached {
    @Model
    @StripKeys
    record Pair(
            @Key String first,
            @Key String second,
            @Column(rename = 1) int n) {}

    @Model
    record Kept(
            @Key @Column(rename = 1) String id,
            @Column(rename = 2) int n) {}

    @Model
    record Agent(@Key long id, Code code) {
        enum Code {
            @Column(name = "007")
            BOND
        }
    }

    @Model
    record Versioned(@Key long id, @Version long version) {}

    @Model
    record Indexed(@Key long id, @Unique String name) {}

    @Test
    void storesTheRowOfTheKumofsArticle() {
        String server = memcached.uri();

        try (Mapper mapper = Mapper.open(server + "?format=data-model&namespace=kumofs")) {
            FileMetaTable.open(mapper).put(new FileMeta("dankogai", 1, 5, null));
        }

        memcached.assertHolds("kumofsf_m:dankogai", "6b 82 0201 0305");
    }

    @Test
    void writesTextAsBinAndBooleansAsNumbersAtEveryDepth() {
        Item row = item().text("007")
                .number(-1L)
                .flag(true)
                .color(Item.Color.GREEN)
                .tags(List.of("é"))
                .part(new Part("a", null))
                .build();

        assertThat(ItemTable.open(xs).put(row)).isEqualTo(row);

        memcached.assertHolds("item:k", "6b86 01c403303037 0a8101c40161 02ff 0401 05c405475245454e 0891c402c3a9");
    }

    @ParameterizedTest
    @CsvSource({
        "0.3, 0.3",
        "0.30000000000000004, 0.30000000000000004",
        "1.7976931348623157e308, 1.7976931348623157e+308",
        "-0.0, -0.0",
        "1e15, 1e+15",
        "999999999999999.0, 999999999999999",
        "999999999999999.9, 999999999999999.9",
        "0.0001, 0.0001",
        "0.00001234, 1.234e-05",
        "-1.5e300, -1.5e+300",
        "4.9e-324, 4.94065645841247e-324",
        "-Infinity, -Inf",
        "NaN, NaN"
    })
    void thePureFormatPrintsDoublesAsPerlDoesUnlessThatLosesDigits(double number, String text) {
        Item row = item().real(number).build();

        ItemTable.open(pure).put(row);

        byte[] stored = memcached.get("item:k").getData();
        assertThat(new String(stored, 4, stored.length - 4, UTF_8)).isEqualTo(text);
        assertThat(ItemTable.open(pure).get("k")).contains(row);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01234", "00", "0", "1234", "4294967296", "00000000000000000007"})
    void thePureFormatKeepsTextOfDigits(String text) {
        Item row = item().text(text).build();

        ItemTable.open(pure).put(row);

        assertThat(ItemTable.open(pure).get("k")).contains(row);
    }

    @Test
    void thePureFormatRefusesAConstantThatPerlWouldRespell() {
        WritingPerlRowsTest_AgentTable agents = WritingPerlRowsTest_AgentTable.open(pure);

        assertThatThrownBy(() -> agents.put(new Agent(1, Agent.Code.BOND)))
                .isInstanceOf(UnsupportedByStoreException.class)
                .hasMessageContainingAll("column code", "leading zeros");

        assertThat(agents.get(1L)).isEmpty();
    }

    @Test
    void refusesWhatTheFallbackReaderCannotRead() {
        assertRefused(pure, item().tags(List.of()), "column tags", "a collection or an embedded value");
        assertRefused(pure, item().part(new Part("a", null)), "column part", "a collection or an embedded value");
        assertRefused(pure, item().time(Instant.EPOCH), "column time", "a timestamp");
    }

    @Test
    void refusesWhatDataMessagePackCannotRead() {
        assertRefused(xs, item().time(Instant.EPOCH), "column time", "a timestamp");
        assertRefused(xs, item().part(nested(32)), "column part", "nested more than 32 deep");

        Item deepest = item().part(nested(31)).build();
        assertThat(ItemTable.open(xs).put(deepest)).isEqualTo(deepest);
    }

    @Test
    void refusesToTurnANativeRowIntoOneWithAMapKeyThatPerlCannotRead() throws Exception {
        memcached.set("item:k", "81 63 81 90 01");

        assertThatThrownBy(() -> ItemTable.open(xs).update("k", same -> same))
                .hasMessageContainingAll("an unknown column", "a map key");

        memcached.assertHolds("item:k", "81 63 81 90 01");
    }

    @Test
    void aBulkWriteIsRefusedBeforeItStoresAnyRow() {
        List<Item> rows =
                List.of(item().build(), item().id("bad").time(Instant.EPOCH).build());

        assertThatThrownBy(() -> ItemTable.open(xs).putAll(rows)).isInstanceOf(UnsupportedByStoreException.class);

        assertThat(memcached.get("item:k")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"data-model", "data-model-pure"})
    void refusesWhatNeedsANegativeMapKey(String format) {
        try (Mapper mapper = Mapper.open("memory:?format=" + format)) {
            List<Runnable> uses = List.of(
                    () -> WritingPerlRowsTest_VersionedTable.open(mapper),
                    () -> WritingPerlRowsTest_IndexedTable.open(mapper),
                    () -> ReadThrough.of(ItemTable.open(mapper), keys -> Map.of()));

            assertThat(uses)
                    .allSatisfy(use -> assertThatThrownBy(use::run)
                            .isInstanceOf(UnsupportedByStoreException.class)
                            .hasMessageContaining("format=" + format));
        }
    }

    @Test
    void refusesToUpdateANativeRowThatHasAVersion() throws Exception {
        memcached.set("item:k", "82 0201 ff05");

        assertThatThrownBy(() -> ItemTable.open(xs).update("k", same -> same))
                .isInstanceOf(UnsupportedByStoreException.class)
                .hasMessageContaining("it has a version or index entries, which Perl would drop");

        memcached.assertHolds("item:k", "82 0201 ff05");
    }

    @Test
    void anUpdateKeepsUnknownColumnsAndPerlsOwnEncodings() throws Exception {
        memcached.set("item:k", "6b85 0107 07cb3fb999999999999a 63c40178 c40179 92 0102 ff05");

        ItemTable.open(xs).update("k", row -> ItemTable.builder(row).flag(false).build());

        memcached.assertHolds("item:k", "6b86 c4022d3105 0107 0400 07cb3fb999999999999a 63c40178 c40179 92 0102");
    }

    @Test
    void aPureUpdateRewritesWhatOnlyDataMessagePackReads() throws Exception {
        memcached.set("item:k", "6b82 01c40161 02fb");

        ItemTable.open(pure).update("k", same -> same);

        memcached.assertHolds("item:k", "6b82 01a161 02a22d35");
    }

    @Test
    void anUpdateStoresUnderTheKeyThatWasAskedFor() throws Exception {
        memcached.set("kept:007", "6b82 0107 0201");

        Optional<Kept> updated = WritingPerlRowsTest_KeptTable.open(xs).update("007", row -> new Kept(row.id(), 2));

        assertThat(updated).contains(new Kept("7", 2));
        memcached.assertHolds("kept:007", "6b82 0107 0202");
        assertThat(memcached.get("kept:7")).isNull();
    }

    @Test
    void aColonIsWrittenOnlyInAKeysLastPart() {
        var left = new WritingPerlRowsTest_PairTable.Key("x:y", "z");
        var right = new WritingPerlRowsTest_PairTable.Key("x", "y:z");
        for (Mapper mapper : List.of(xs, pure)) {
            WritingPerlRowsTest_PairTable pairs = WritingPerlRowsTest_PairTable.open(mapper);
            pairs.put(new Pair("x", "y:z", 1));
            List<Runnable> writes = List.of(
                    () -> pairs.put(new Pair("x:y", "z", 2)),
                    () -> pairs.putAll(List.of(new Pair("x:y", "z", 2))),
                    () -> pairs.update(left, row -> row));

            assertThat(writes)
                    .allSatisfy(write -> assertThatIllegalArgumentException()
                            .isThrownBy(write::run)
                            .withMessageContainingAll("column first", "colon"));

            memcached.assertHolds("pair:x:y:z", "6b81 0101");
            assertThat(pairs.get(left)).contains(new Pair("x:y", "z", 1));
            pairs.delete(left);
            assertThat(pairs.get(right)).isEmpty();
        }
    }

    @Test
    void aPutAfterAReadKeepsPerlsOtherColumnsAndReplacesACorruptRow() throws Exception {
        memcached.set("item:k", "6b82 0201 63c40178");
        memcached.set("item:bad", 1, RawMemcached.bytes("00"));
        ItemTable items = ItemTable.open(xs);

        items.put(ItemTable.builder(items.get("k").orElseThrow()).number(2L).build());
        items.put(item().id("bad").build());

        memcached.assertHolds("item:k", "6b82 0202 63c40178");
        memcached.assertHolds("item:bad", "6b80");
    }

    @Test
    void aScanFindsRowsWhoseKeysHoldColonsOrPercentSigns() {
        try (Mapper mapper = Mapper.open("memory:?format=data-model")) {
            WritingPerlRowsTest_PairTable pairs = WritingPerlRowsTest_PairTable.open(mapper);
            pairs.put(new Pair("%41", "y:z:", 1));

            assertThat(pairs.scan()).containsExactly(new Pair("%41", "y:z:", 1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "a\r\nb", "a\0", "\u007f"})
    void refusesAKeyThatWouldNeedEscaping(String id) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ItemTable.open(xs).put(item().id(id).build()))
                .withMessageEndingWith("Perl does not escape keys");
    }

    @Test
    void refusesAKeyOverTheLimitOfPerlsClient() {
        String longest = "a".repeat(250 - "item:".length());
        ItemTable.open(xs).put(item().id(longest).build());
        memcached.assertHolds("item:" + longest, "6b80");

        assertThatThrownBy(() -> ItemTable.open(xs).put(item().id(longest + "a").build()))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageEndingWith("Perl does not shorten keys");
    }

    private static void assertRefused(Mapper mapper, ItemTable.Builder row, String... words) {
        assertThatThrownBy(() -> ItemTable.open(mapper).put(row.build()))
                .isInstanceOf(UnsupportedByStoreException.class)
                .hasMessageContainingAll(words);
        assertThat(memcached.get("item:k")).isNull();
    }

    private static Part nested(int depth) {
        return depth == 0 ? null : new Part("a", nested(depth - 1));
    }
}
