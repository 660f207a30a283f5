package dev.tsubu.it.types;

import static dev.tsubu.it.types.Types.yen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.types.Types.Email;
import dev.tsubu.it.types.Types.Indexed;
import dev.tsubu.it.types.Types.Keyed;
import dev.tsubu.it.types.Types.OtherKeys;
import dev.tsubu.it.types.Types.Owner;
import dev.tsubu.it.types.Types.UserId;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeysAndIndexesTest {
    private static final Currency JPY = Currency.getInstance("JPY");
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
    private static final Owner OWNER = new Owner(new UserId(7));

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void keyPartsAreReadableTextAndSortByValue(Site site) {
        Types_KeyedTable table = Types_KeyedTable.open(site.mapper());
        // As text, the last two would change places.
        List<Keyed> ascending = List.of(
                keyed(false, "2026-01-31T09:30:01Z"),
                keyed(true, "2026-01-31T09:30:00Z"),
                keyed(true, "2026-01-31T09:30:00.5Z"));

        table.putAll(ascending);

        assertThat(site.keys()).contains("k:true:2026-01-31T09%3A30%3A00.500Z:2026-02-01:2026-03:7:JPY5");
        assertThat(table.scan()).containsExactlyInAnyOrderElementsOf(ascending);
        assertThat(table.findByGroup("g").stream()).containsExactlyElementsOf(ascending);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void otherValuesOfTheJdkAreKeyPartsToo(Site site) {
        Types_OtherKeysTable table = Types_OtherKeysTable.open(site.mapper());
        OtherKeys row = new OtherKeys(
                Date.from(Instant.EPOCH),
                Year.of(987),
                MonthDay.of(2, 29),
                LocalTime.NOON,
                LocalDateTime.parse("2026-01-31T09:30"),
                TOKYO,
                ZoneOffset.UTC,
                JPY,
                Locale.JAPAN,
                "g");

        table.put(row);

        assertThat(site.keys())
                .contains("o:1970-01-01T00%3A00%3A00Z:987:--02-29:12%3A00:2026-01-31T09%3A30:Asia/Tokyo:Z:JPY:ja-JP");
        assertThat(table.scan()).containsExactly(row);
        assertThat(table.findByGroup("g").stream()).containsExactly(row);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void indexesMatchAndSortByValue(Site site) {
        Types_IndexedTable table = Types_IndexedTable.open(site.mapper());
        // Their keys have the other order, and so do the texts of their years and times.
        Indexed early = indexed(10, 987, "--02-29", "09:00+09:00");
        Indexed late = indexed(9, 10_000, "--03-01", "01:00Z");

        table.putAll(List.of(early, late));

        assertThat(table.get(new UserId(9))).contains(late);
        assertThat(table.findByEmail(new Email("A9"))).contains(late);
        assertThat(table.findByCurrency(JPY).stream()).containsExactly(early, late);
        assertThat(table.findByLocale(Locale.JAPAN).stream()).containsExactly(early, late);
        assertThat(table.findByZone(TOKYO).stream()).containsExactly(early, late);
        assertThat(table.findByMoney(yen(5)).stream()).containsExactly(early, late);
        assertThat(table.findByPeriod(Period.ZERO).range(late.date(), null).stream())
                .containsExactly(late);
        assertThat(table.findByOwner(OWNER).range(new UserId(10), null).stream())
                .containsExactly(early);
        assertThatThrownBy(() -> table.insert(
                        Types_IndexedTable.builder(late).id(new UserId(1)).build()))
                .isInstanceOf(UniqueViolationException.class);
    }

    private static Keyed keyed(boolean open, String at) {
        return new Keyed(open, Instant.parse(at), LocalDate.of(2026, 2, 1), YearMonth.of(2026, 3), OWNER, yen(5), "g");
    }

    private static Indexed indexed(long id, int year, String day, String time) {
        return new Indexed(
                new UserId(id),
                new Email("a" + id),
                JPY,
                Locale.JAPAN,
                TOKYO,
                yen(5),
                Period.ZERO,
                OWNER,
                Year.of(year),
                YearMonth.of(year, 1),
                MonthDay.parse(day),
                OffsetTime.parse(time),
                Date.from(Instant.ofEpochMilli(year)));
    }
}
