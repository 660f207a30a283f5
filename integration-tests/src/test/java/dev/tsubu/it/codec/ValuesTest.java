package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.EVERY;
import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.every;
import static dev.tsubu.it.codec.Rows.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Schema;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.codec.Models.Color;
import dev.tsubu.it.codec.Models.Converted;
import dev.tsubu.it.codec.Models.Every;
import dev.tsubu.it.codec.Models.Money;
import dev.tsubu.it.codec.Models.Strict;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that other mappers lose or change. */
class ValuesTest {
    private static final long LOW = 9007199254740992L;

    @Model
    record Counted(
            @Key long id,
            @Index(orderBy = "count") String group,
            @Index long count) {}

    @Model
    record Keyed(@Key long id) {}

    @Test
    void listWithANullEmptyListAndNullAreThreeValues() {
        assertThat(roundTrip(every().list(Arrays.asList("a", null, "b"))).list())
                .containsExactly("a", null, "b");
        assertThat(roundTrip(every().list(List.of())).list()).isEmpty();
        assertThat(roundTrip(every().list(null)).list()).isNull();
    }

    @Test
    void nestedCollectionsKeepTheirElementTypes() {
        Every row = every().sets(Map.of("a", Set.of("b", "c"), "d", Set.of()))
                .lists(List.of(List.of(1L, 1L << 40), List.of()))
                .byNumber(Map.of(1, Color.BLUE, -70_000, Color.RED))
                .byColor(Map.of(Color.GREEN, Optional.of(1.0), Color.BLUE, Optional.empty()))
                .build();

        assertThat(EVERY.decode(0, EVERY.encode(row))).isEqualTo(row);
    }

    @Test
    void collectionsKeepTheirOrderAndDecodeUnmodifiable() {
        Map<String, Set<String>> sets = new LinkedHashMap<>();
        sets.put("z", new LinkedHashSet<>(List.of("y", "a", "m")));
        sets.put("a", Set.of());

        Every row = roundTrip(every().sets(sets).list(List.of("a")));

        assertThat(row.sets().keySet()).containsExactly("z", "a");
        assertThat(row.sets().get("z")).containsExactly("y", "a", "m").isUnmodifiable();
        assertThat(row.sets()).isUnmodifiable();
        assertThat(row.list()).isUnmodifiable();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void keysThatADoubleConfusesAreTwoRows(Site site) {
        ValuesTest_KeyedTable table = ValuesTest_KeyedTable.open(site.mapper());
        table.insert(new Keyed(LOW));
        table.insert(new Keyed(LOW + 1));

        assertThat(table.getAll(List.of(LOW, LOW + 1)).values()).containsExactly(new Keyed(LOW), new Keyed(LOW + 1));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void indexedValuesThatADoubleConfusesStayApart(Site site) {
        ValuesTest_CountedTable table = ValuesTest_CountedTable.open(site.mapper());
        Counted first = table.insert(new Counted(LOW, "g", LOW));
        Counted second = table.insert(new Counted(LOW + 1, "g", LOW + 1));

        assertThat(table.findByCount(LOW + 1).stream()).containsExactly(second);
        assertThat(table.findByGroup("g").range(LOW, LOW + 1).stream()).containsExactly(first);
        assertThat(table.findByGroup("g").range(LOW + 1, null).stream()).containsExactly(second);
    }

    @Test
    void scaleSignAndNanosecondsSurvive() {
        Instant before1970 = Instant.parse("1969-12-31T23:59:58.123456789Z");
        for (Every row : List.of(
                every().decimal(new BigDecimal("1.10"))
                        .time(before1970)
                        .precise(-0.0)
                        .single(-0.0f)
                        .build(),
                every().decimal(new BigDecimal("1E+3"))
                        .time(Instant.MIN)
                        .precise(Double.NaN)
                        .single(Float.NaN)
                        .build(),
                every().time(Instant.MAX)
                        .precise(Double.NEGATIVE_INFINITY)
                        .single(Float.MIN_VALUE)
                        .build())) {
            assertThat(EVERY.decode(0, EVERY.encode(row))).isEqualTo(row);
        }
    }

    @ParameterizedTest
    @CsvSource({"03, 3", "fd, -3", "d1fed4, -300", "ce01000000, 16777216", "cf8000000000000000, 0x1p63"})
    void integerReadsAsTheFloatThatHoldsItExactly(String stored, double expected) {
        assertThat(decode("81 07" + stored).precise()).isEqualTo(expected);
        assertThat(decode("81 06" + stored).single()).isEqualTo((float) expected);
    }

    @Test
    void timeInTheRepeatedHourKeepsItsOffset() {
        ZonedDateTime later =
                ZonedDateTime.parse("2024-10-27T02:30+02:00[Europe/Paris]").withLaterOffsetAtOverlap();

        assertThat(roundTrip(every().zonedTime(later)).zonedTime()).hasToString("2024-10-27T02:30+01:00[Europe/Paris]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            81 02 cd012c                | column tiny (id 2)        | the integer does not fit a byte (at byte 2)
            81 03 cd8000                | column small (id 3)       | the integer does not fit a short (at byte 2)
            81 04 cf0000010000000000    | column number (id 4)      | the integer does not fit an int (at byte 2)
            81 05 cf8000000000000000    | column large (id 5)       | the integer does not fit a long (at byte 2)
            81 06 cb3fb999999999999a    | column single (id 6)      | the number does not fit a float (at byte 2)
            81 04 a131                  | column number (id 4)      | expected an integer, found a string (at byte 2)
            81 07 a131                  | column precise (id 7)     | expected a float, found a string (at byte 2)
            81 07 cf0020000000000001    | column precise (id 7)     | the integer does not fit a double exactly (at byte 2)
            81 07 d37fffffffffffffff    | column precise (id 7)     | the integer does not fit a double exactly (at byte 2)
            81 06 ce01000001            | column single (id 6)      | the number does not fit a float (at byte 2)
            81 01 01                    | column flag (id 1)        | expected a boolean, found an integer (at byte 2)
            81 08 a26162                | column letter (id 8)      | the string is not one char (at byte 2)
            81 09 c40161                | column text (id 9)        | expected a string, found binary (at byte 2)
            81 09 a3eda080              | column text (id 9)        | the string is not valid UTF-8 (at byte 2)
            81 0b c40100                | column uuid (id 11)       | the binary is not the 16 bytes of a UUID (at byte 2)
            81 0c d60100000000          | column time (id 12)       | expected a timestamp, found another extension (at byte 2)
            81 0c d7ffffffffff00000000  | column time (id 12)       | the timestamp does not fit an Instant (at byte 2)
            81 10 a161                  | column date (id 16)       | the string is not a valid LocalDate (at byte 2)
            81 1f a14c                  | column size (id 31)       | the enum has no such constant, and none is marked @UnknownValue (at byte 2)
            81 20 81 01 05              | column address.city (id 1)| expected a string, found an integer (at byte 4)
            81 09 a261                  | column text (id 9)        | the row is cut short (at byte 3)
            81 7f c1                    | a row                     | expected a value, found the reserved byte 0xc1 (at byte 2)
            81 c0 01                    | a row                     | expected an id or a name, found nil (at byte 1)
            80 00                       | a row                     | bytes follow the end of the row (at byte 1)
            90                          | a row                     | expected a map, found an array (at byte 0)
            """)
    void valueThatDoesNotFitIsCorruptAndNamed(String row, String subject, String problem) {
        assertThatThrownBy(() -> decode(row))
                .isInstanceOf(CorruptRowException.class)
                .hasMessage("Cannot decode " + subject + " of table 'every': " + problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uD800", "a\uD800", "\uDC00a", "粒\uD800a", "\uDC00\uD800", "0123456789abcdef\uD800"})
    void unpairedSurrogateIsRefused(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EVERY.encode(every().list(List.of(text)).build()))
                .withMessage("Cannot encode Every.list: it holds an unpaired surrogate, which UTF-8 cannot store");
    }

    @Test
    void converterMayCallACodec() {
        Strict inner = new Strict("inner", "name", List.of("tag"), List.of(), null, null);
        Converted row =
                new Converted(new Money(1), "before", inner, Map.of(new Money(2), List.of(new Money(3))), "after");
        Schema<Money, Converted> schema = Models_ConvertedTable.SCHEMA;

        assertThat(schema.decode(schema.encode(row))).isEqualTo(row);
    }

    @Test
    void collectionThatChangesWhileItIsWrittenIsRefused() {
        Set<Color> shrinking = new AbstractSet<>() {
            @Override
            public int size() {
                return 2;
            }

            @Override
            public Iterator<Color> iterator() {
                return List.of(Color.RED).iterator();
            }
        };

        assertThatThrownBy(() -> EVERY.encode(every().set(shrinking).build()))
                .isInstanceOf(ConcurrentModificationException.class);
    }
}
