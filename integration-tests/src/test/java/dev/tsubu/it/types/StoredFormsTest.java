package dev.tsubu.it.types;

import static dev.tsubu.it.types.Types.yen;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Schema;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.it.types.Types.Card;
import dev.tsubu.it.types.Types.Cash;
import dev.tsubu.it.types.Types.Defaulted;
import dev.tsubu.it.types.Types.Email;
import dev.tsubu.it.types.Types.Other;
import dev.tsubu.it.types.Types.Owner;
import dev.tsubu.it.types.Types.Payment;
import dev.tsubu.it.types.Types.Price;
import dev.tsubu.it.types.Types.Ref;
import dev.tsubu.it.types.Types.Ring;
import dev.tsubu.it.types.Types.Split;
import dev.tsubu.it.types.Types.Tags;
import dev.tsubu.it.types.Types.UserId;
import dev.tsubu.it.types.Types.Values;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The stored form of each of {@link Types}. Rows in users' stores look like this, so these bytes never change. */
class StoredFormsTest {
    private static final Schema<Integer, Values> VALUES = Types_ValuesTable.SCHEMA;
    private static final Currency JPY = Currency.getInstance("JPY");
    private static final Date ONE_SECOND = Date.from(Instant.ofEpochSecond(1));

    static Stream<Arguments> types() {
        Ring ring = new Ring();
        ring.colour = 4;
        ring.radius = 5;
        ring.hole = 6;
        return Stream.of(
                arguments("01 d6ff 00000001", row().date(ONE_SECOND)),
                arguments("01 c70cff 3b8b87c0 ffffffffffffffff", row().date(Date.from(Instant.ofEpochMilli(-1)))),
                arguments("02" + text("2026"), row().year(Year.of(2026))),
                arguments("02" + text("-5"), row().year(Year.of(-5))),
                arguments("02" + text("10000"), row().year(Year.of(10_000))),
                arguments("03" + text("2026-01"), row().month(YearMonth.of(2026, 1))),
                arguments("03" + text("+10000-01"), row().month(YearMonth.of(10_000, 1))),
                arguments("03" + text("-0005-12"), row().month(YearMonth.of(-5, 12))),
                arguments("04" + text("--02-29"), row().day(MonthDay.of(2, 29))),
                arguments("05" + text("09:30+09:00"), row().time(OffsetTime.of(9, 30, 0, 0, ZoneOffset.ofHours(9)))),
                arguments("06" + text("P1Y14M-3D"), row().period(Period.of(1, 14, -3))),
                arguments("07" + text("Asia/Tokyo"), row().zone(ZoneId.of("Asia/Tokyo"))),
                arguments("07" + text("Z"), row().zone(ZoneOffset.UTC)),
                arguments("08" + text("-03:30"), row().offset(ZoneOffset.ofHoursMinutes(-3, -30))),
                arguments("09" + text("JPY"), row().currency(JPY)),
                arguments("0a" + text("ja-JP"), row().locale(Locale.JAPAN)),
                arguments("0a" + text("und"), row().locale(Locale.ROOT)),
                arguments("0b 07", row().user(new UserId(7))),
                arguments("0c 07", row().owner(new Owner(new UserId(7)))),
                arguments("0d 91" + text("a"), row().tags(new Tags(List.of(new Email("a"))))),
                arguments("0e" + text("a"), row().ref(new Ref<>("a"))),
                arguments("0f" + text("JPY5"), row().money(yen(5))),
                arguments("10 05", row().price(new Price(yen(5)))),
                arguments("11 91 05", row().cents(List.of(yen(5)))),
                arguments(
                        "12 81 07 81" + text("JPY5") + "91 d6ff00000001",
                        row().nested(Map.of(new UserId(7), Map.of(yen(5), Set.of(ONE_SECOND))))),
                arguments("13 92 01 81 01" + text("1234"), row().payment(new Card("1234"))),
                arguments("13 92 02 81 01 91 92 ccc8 80", row().payment(new Split(List.of(new Cash())))),
                arguments("13 92 00 80", row().payment(new Other())),
                arguments("14 92 ccc8 80", row().offline(new Cash())),
                arguments("15 81 01" + text("1234"), row().card(new Card("1234"))),
                arguments("16 81" + text("JPY") + "c0", row().payments(Map.of(JPY, Optional.empty()))),
                arguments("17 92 02 83 0104 0205 0306", row().shape(ring)),
                arguments("19 91" + text("R"), row().sides(EnumSet.of(Types.Side.RIGHT))),
                arguments("1a 91 92 ccc8 80", row().anyPayments(List.of(new Cash()))));
    }

    @ParameterizedTest
    @MethodSource("types")
    void eachTypeKeepsItsBytes(String column, Types_ValuesTable.Builder row) {
        byte[] stored = hex("81" + column);

        assertThat(VALUES.encode(row.build())).isEqualTo(stored);
        assertThat(VALUES.decode(0, stored))
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, Map.class)
                .isEqualTo(row.build());
    }

    @Test
    void eachTypeTakesADefault() {
        assertThat(Types_DefaultedTable.SCHEMA.decode(0, hex("80")))
                .isEqualTo(new Defaulted(
                        0,
                        ONE_SECOND,
                        Year.of(987),
                        YearMonth.of(2026, 1),
                        MonthDay.of(2, 29),
                        OffsetTime.parse("09:30+09:00"),
                        Period.ofMonths(1),
                        ZoneId.of("Asia/Tokyo"),
                        ZoneOffset.UTC,
                        JPY,
                        Locale.JAPAN,
                        Optional.of(new Owner(new UserId(10))),
                        new Tags(List.of()),
                        yen(5)));
    }

    @Test
    void unknownSubtypeReadsAsTheUnknownValue() {
        Values row = VALUES.decode(0, hex("82 13 92 02 81 01 91 92 09 81 01 92 01 02 0b 07"));

        assertThat(row.payment()).isEqualTo(new Split(List.of(new Other())));
        assertThat(row.user()).isEqualTo(new UserId(7));
        assertThat(VALUES.decode(0, hex("81 18 92 09 80")).figure()).isInstanceOf(Types.Blob.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14 92 09 80        | offline (id 20)     | the sealed type has no such subtype, and none is marked @UnknownValue
            13 91 01           | payment (id 19)     | the array is not a subtype's id and its columns
            13 80              | payment (id 19)     | expected an array, found a map
            13 92 01 81 01 05  | payment.last4 (id 1)| expected a string, found an integer
            0a a5656e5f5553    | locale (id 10)      | the string is not a valid Locale
            09 a161            | currency (id 9)     | the string is not a valid Currency
            07 a161            | zone (id 7)         | the string is not a valid ZoneId
            0b ff              | user (id 11)        | threw java.lang.IllegalArgumentException
            """)
    void valueThatDoesNotFitIsCorruptAndNamed(String column, String subject, String problem) {
        assertThatThrownBy(() -> VALUES.decode(0, hex("81" + column)))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageStartingWith("Cannot decode column " + subject)
                .hasMessageContaining(problem);
    }

    @Test
    void everyLocaleOfTheJdkComesBackOrIsRefused() {
        for (Locale locale : Locale.getAvailableLocales()) {
            Values row = row().locale(locale).build();
            // Its tag is that of nn_NO.
            if (locale.toString().equals("no_NO_NY")) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> VALUES.encode(row))
                        .withMessageStartingWith("Cannot encode Values.locale: no language tag stands for this Locale");
            } else {
                assertThat(VALUES.decode(0, VALUES.encode(row))).isEqualTo(row);
            }
        }
    }

    @Test
    void datesFromJdbcAreStoredUnlessTheyWouldLoseTime() {
        byte[] stored = VALUES.encode(row().date(ONE_SECOND).build());

        assertThat(VALUES.encode(row().date(new java.sql.Date(1000)).build())).isEqualTo(stored);
        assertThat(VALUES.encode(row().date(new Timestamp(1000)).build())).isEqualTo(stored);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> VALUES.encode(row().date(Timestamp.from(Instant.ofEpochSecond(1, 1000)))
                        .build()))
                .withMessageContaining("a fraction of a millisecond");
    }

    @Test
    void inlineRecordThatHoldsNullIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> VALUES.encode(row().owner(new Owner(null)).build()))
                .withMessage("Cannot encode Values.owner: found null where a value is required");
    }

    @Test
    void subtypesThatContainTheirParentStopAtTheNestingLimit() {
        Payment deep = new Cash();
        for (int i = 0; i < 21; i++) {
            deep = new Split(List.of(deep));
        }
        Values row = row().payment(deep).build();

        assertThatThrownBy(() -> VALUES.encode(row)).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> VALUES.decode(0, hex("81 13" + "92 02 81 01 91".repeat(10_000))))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("nested deeper than the limit");
    }

    private static Types_ValuesTable.Builder row() {
        return Types_ValuesTable.builder();
    }

    private static byte[] hex(String spaced) {
        return HexFormat.of().parseHex(spaced.replace(" ", ""));
    }

    private static String text(String text) {
        return HexFormat.of().toHexDigits((byte) (0xa0 | text.length()))
                + HexFormat.of().formatHex(text.getBytes(UTF_8));
    }

    @Inline
    record Link<T>(T value) {}

    @Inline
    record Handle(Link<List<String>> names) {}

    @Model
    record Linked(@Key Link<Link<String>> id, Link<Handle> owner) {}

    @Test
    void genericInlineRecordMayWrapItself() {
        Linked row = new Linked(new Link<>(new Link<>("a")), new Link<>(new Handle(new Link<>(List.of("b")))));

        byte[] stored = StoredFormsTest_LinkedTable.SCHEMA.encode(row);

        assertThat(stored).asHexString().isEqualTo("82A26964A161A56F776E657291A162");
        assertThat(StoredFormsTest_LinkedTable.SCHEMA.decode(stored)).isEqualTo(row);
    }
}
