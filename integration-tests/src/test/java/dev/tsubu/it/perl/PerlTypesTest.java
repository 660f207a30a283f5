package dev.tsubu.it.perl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.UnknownValue;
import java.time.Instant;
import java.time.LocalDate;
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
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Inline, sealed and JDK types, and the kinds of key part: each works in Perl's formats, or is refused. */
class PerlTypesTest extends OnMemcached {
    @Inline
    record UserId(long value) {}

    @Model
    record Texts(
            @Key UserId id,
            Year year,
            YearMonth month,
            MonthDay day,
            OffsetTime time,
            Period period,
            ZoneId zone,
            ZoneOffset offset,
            Currency currency,
            Locale locale) {}

    @Model
    record Dated(@Key long id, Date at) {}

    @Embeddable
    sealed interface Payment {}

    @Subtype(1)
    record Card(
            @Column(rename = 1) String last4,
            @Column(rename = 2) boolean checked) implements Payment {}

    @UnknownValue
    record Other() implements Payment {}

    @Model
    @StripKeys
    record Wallet(@Key long id, @Column(rename = 1) List<Payment> payments) {}

    @Model
    @StripKeys
    record Owned(@Key long id, Set<String> names, Map<Year, UserId> owners) {}

    @Model
    @StripKeys
    record Tick(@Key boolean up, @Key LocalDate day, @Key Instant at) {}

    @Model
    @StripKeys
    record TimeFirst(@Key Instant at, @Key long n) {}

    @Test
    void inlineRecordsAndTypesStoredAsTextWorkInBothFormats() {
        Texts row = new Texts(
                new UserId(-7),
                Year.of(24),
                YearMonth.of(2024, 3),
                MonthDay.of(3, 4),
                OffsetTime.parse("09:30+09:00"),
                Period.ofDays(3),
                ZoneId.of("Asia/Tokyo"),
                ZoneOffset.ofHours(9),
                Currency.getInstance("JPY"),
                Locale.JAPAN);
        for (Mapper mapper : List.of(xs, pure)) {
            PerlTypesTest_TextsTable.open(mapper).put(row);

            assertThat(PerlTypesTest_TextsTable.open(mapper).get(row.id())).contains(row);
        }
    }

    @Test
    void aDateIsRefusedInBothFormats() {
        for (Mapper mapper : List.of(xs, pure)) {
            assertThatThrownBy(() -> PerlTypesTest_DatedTable.open(mapper).put(new Dated(1, Date.from(Instant.EPOCH))))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll("column at", "a Date");
        }
    }

    @Test
    void subtypesAndCollectionsNeedDataMessagePack() {
        Wallet wallet = new Wallet(1, List.of(new Card("42", true)));
        Owned owned = new Owned(1, Set.of("b", "a"), Map.of(Year.of(2024), new UserId(3)));

        PerlTypesTest_WalletTable.open(xs).put(wallet);
        PerlTypesTest_OwnedTable.open(xs).put(owned);

        memcached.assertHolds("wallet:1", "6b81 01 91 92 01 82 01c4023432 0201");
        assertThat(PerlTypesTest_WalletTable.open(xs).get(1L)).contains(wallet);
        assertThat(PerlTypesTest_OwnedTable.open(xs).get(1L)).contains(owned);
        assertThatThrownBy(() -> PerlTypesTest_WalletTable.open(pure).put(wallet))
                .isInstanceOf(UnsupportedByStoreException.class);
        assertThatThrownBy(() -> PerlTypesTest_OwnedTable.open(pure).put(owned))
                .isInstanceOf(UnsupportedByStoreException.class);
    }

    @Test
    void anUpdateKeepsASubtypeAndAFieldThatOnlyPerlKnows() throws Exception {
        // Perl has made text of the card's subtype id, and a number of its digits.
        memcached.set("wallet:1", "6b81 01 92 92c40131 83 012a 0201 0907 9205 810103");

        PerlTypesTest_WalletTable.open(xs)
                .update(
                        1L,
                        row -> new Wallet(
                                1, List.of(row.payments().get(1), row.payments().get(0))));

        memcached.assertHolds("wallet:1", "6b81 01 92 9205 810103 9201 83 01c4023432 0201 0907");
    }

    @Test
    void aKeyHoldsABooleanAsPerlDoesAndATimeAsItsLastPart() {
        Tick tick = new Tick(true, LocalDate.of(2024, 3, 4), Instant.parse("2024-03-04T09:30:00Z"));

        PerlTypesTest_TickTable.open(xs).put(tick);

        memcached.assertHolds("tick:1:2024-03-04:2024-03-04T09:30:00Z", "6b80");
        try (Mapper mapper = Mapper.open("memory:?format=data-model")) {
            PerlTypesTest_TickTable.open(mapper).put(tick);
            assertThat(PerlTypesTest_TickTable.open(mapper).scan()).containsExactly(tick);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PerlTypesTest_TimeFirstTable.open(xs).put(new TimeFirst(tick.at(), 1)))
                .withMessageContaining("holds a colon");
    }
}
