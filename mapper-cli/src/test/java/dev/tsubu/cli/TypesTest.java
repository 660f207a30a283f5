package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Locks;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.UnknownValue;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inline records, sealed types and the JDK's values in the command. */
class TypesTest extends WithStores {
    @Inline
    record UserId(long value) {}

    @Embeddable
    sealed interface Payment {}

    @Subtype(1)
    record Card(String last4) implements Payment {}

    @Subtype(2)
    record Split(@Column(rename = 1) List<Payment> parts) implements Payment {}

    @UnknownValue
    record Other() implements Payment {}

    @Model
    @StripKeys
    record Sale(
            @Key boolean paid,
            @Key Instant at,
            @Key YearMonth month,
            @Key UserId buyer,
            @Column(rename = 1) Payment payment,
            @Column(rename = 2) Date date,
            @Column(rename = 3) Year year,
            @Column(rename = 4) MonthDay day,
            @Column(rename = 5) OffsetTime time,
            @Column(rename = 6) Period period,
            @Column(rename = 7) Map<ZoneId, ZoneOffset> zones,
            @Column(rename = 8) @Index Currency currency,
            @Column(rename = 9) Locale locale) {}

    private static final String KEY = "sale:true:2026-01-31T09%3A30%3A00Z:2026-02:7";
    private static final Sale SALE = new Sale(
            true,
            Instant.parse("2026-01-31T09:30:00Z"),
            YearMonth.of(2026, 2),
            new UserId(7),
            new Split(List.of(new Card("1234"), new Other())),
            Date.from(Instant.ofEpochMilli(1500)),
            Year.of(1987),
            MonthDay.of(2, 29),
            OffsetTime.parse("09:30+09:00"),
            Period.ofMonths(3),
            Map.of(ZoneId.of("Asia/Tokyo"), ZoneOffset.ofHours(9)),
            Currency.getInstance("JPY"),
            Locale.JAPAN);
    private static final String JSON = """
            {"paid":true,"at":"2026-01-31T09:30:00Z","month":"2026-02","buyer":7,\
            "payment":{"Split":{"parts":[{"Card":{"last4":"1234"}},{"Other":{}}]}},\
            "date":"1970-01-01T00:00:01.500Z","year":"1987","day":"--02-29","time":"09:30+09:00","period":"P3M",\
            "zones":{"Asia/Tokyo":"+09:00"},"currency":"JPY","locale":"ja-JP"}""";

    private final Place place = Place.in(REDIS);
    private String sales;

    @BeforeEach
    void lockSales() {
        sales = "--schema=" + Locks.write(directory.resolve("sales.lock"), TypesTest_SaleTable.SCHEMA);
    }

    @Test
    void getAndExportShowEachTypeByName() {
        place.application(mapper -> TypesTest_SaleTable.open(mapper).put(SALE));

        Run get = Run.tsubu("get", place, "sale", "true", "2026-01-31T18:30:00+09:00", "2026-02", "7", sales);

        assertThat(get.succeeds().lines()).containsExactly(JSON);
        assertThat(Run.tsubu("export", place, "sale", sales).succeeds().lines()).containsExactly(JSON);
    }

    @Test
    void importStoresAndIndexesWhatTheApplicationWould() {
        String byHand =
                JSON.replace("\"1987\"", "1987").replace("ja-JP", "JA-jp").replace("\"+09:00\"", "\"+9\"");

        Run.piping(byHand, "import", place, "sale", sales).succeeds();

        place.application(
                mapper -> assertThat(TypesTest_SaleTable.open(mapper).findByCurrency(SALE.currency()).stream())
                        .containsExactly(SALE));
    }

    @Test
    void unknownSubtypeSurvivesExportAndImport() {
        Place copy = Place.in(REDIS);
        place.put(KEY, "81019209810105");

        Run export = Run.tsubu("export", place, "sale", sales).succeeds();
        Run.piping(export.out(), "import", copy, "sale", sales).succeeds();

        assertThat(export.out()).contains("\"#1\":[9,{\"#1\":5}]");
        assertThat(copy.get(KEY)).contains("019209810105");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"Other":{}} | {"Cash":{}}           | an object whose one member is Other or Card or Split
            {"Other":{}} | {"Other":{},"Card":{}} | an object whose one member is Other or Card or Split
            "1234"       | []                    | Card.last4
            ja-JP        | ja_JP                 | a language tag such as "ja-JP"
            JPY          | yen                   | a currency code such as "JPY"
            Asia/Tokyo   | Tokyo                 | a time zone such as "Asia/Tokyo"
            """)
    void importNamesAValueThatDoesNotFit(String right, String wrong, String problem) {
        Run run = Run.piping(JSON.replace(right, wrong), "import", place, "sale", sales);

        assertThat(run.exit()).isNotZero();
        assertThat(run.err()).contains(problem);
        assertThat(place.contents()).isEmpty();
    }

    @Test
    void sizeCountsTheNamesInsideSubtypes() {
        place.application(mapper -> TypesTest_SaleTable.open(mapper).put(SALE));

        Run run = Run.tsubu("size", place, "sale", sales).succeeds();

        assertThat(run.out()).containsPattern("@Column\\(rename\\) +" + "last4".length() + " ");
    }
}
