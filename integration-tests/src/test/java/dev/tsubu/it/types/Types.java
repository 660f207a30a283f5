package dev.tsubu.it.types;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.UnknownValue;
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
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Models of inline records, converted types, sealed types and the JDK's values. */
final class Types {
    private Types() {}

    @Inline
    record UserId(long value) {
        UserId {
            if (value < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    @Inline
    record Email(String address) {}

    @Inline
    record Owner(UserId id) {}

    @Inline
    record Tags(List<Email> all) {}

    @Inline
    record Ref<T>(T id) {}

    @Inline
    record Price(@Convert(Cents.class) Money money) {}

    @Convert(MoneyText.class)
    record Money(long cents, Currency currency) {}

    static final class MoneyText implements Converter<Money, String> {
        @Override
        public String toStored(Money value) {
            return value.currency().getCurrencyCode() + value.cents();
        }

        @Override
        public Money fromStored(String stored) {
            return new Money(Long.parseLong(stored.substring(3)), Currency.getInstance(stored.substring(0, 3)));
        }
    }

    static final class Cents implements Converter<Money, Long> {
        @Override
        public Long toStored(Money value) {
            return value.cents();
        }

        @Override
        public Money fromStored(Long cents) {
            return yen(cents);
        }
    }

    static Money yen(long amount) {
        return new Money(amount, Currency.getInstance("JPY"));
    }

    @Embeddable
    sealed interface Payment {}

    @Subtype(1)
    record Card(@Column(rename = 1) String last4) implements Payment {}

    @Subtype(2)
    record Split(@Column(rename = 1) List<Payment> parts) implements Payment {}

    @UnknownValue
    record Other() implements Payment {}

    @Embeddable
    sealed interface Offline extends Payment {}

    @Subtype(200)
    record Cash() implements Offline {}

    @Embeddable
    abstract static sealed class Shape {
        @Column(rename = 1)
        int colour;
    }

    @Subtype(1)
    static sealed class Circle extends Shape {
        @Column(rename = 2)
        int radius;
    }

    @Subtype(2)
    static final class Ring extends Circle {
        @Column(rename = 3)
        int hole;
    }

    @UnknownValue
    static final class Blob extends Figure {
        private Blob() {}
    }

    @Embeddable
    abstract static sealed class Figure {}

    @Convert(Initial.class)
    enum Side {
        LEFT,
        RIGHT
    }

    static final class Initial implements Converter<Side, Character> {
        @Override
        public Character toStored(Side value) {
            return value.name().charAt(0);
        }

        @Override
        public Side fromStored(Character stored) {
            return stored == 'L' ? Side.LEFT : Side.RIGHT;
        }
    }

    @Model(realName = "values")
    @StripKeys
    @IgnoreNull
    record Values(
            @Key int id,
            @Column(rename = 1) Date date,
            @Column(rename = 2) Year year,
            @Column(rename = 3) YearMonth month,
            @Column(rename = 4) MonthDay day,
            @Column(rename = 5) OffsetTime time,
            @Column(rename = 6) Period period,
            @Column(rename = 7) ZoneId zone,
            @Column(rename = 8) ZoneOffset offset,
            @Column(rename = 9) Currency currency,
            @Column(rename = 10) Locale locale,
            @Column(rename = 11) UserId user,
            @Column(rename = 12) Owner owner,
            @Column(rename = 13) Tags tags,
            @Column(rename = 14) Ref<String> ref,
            @Column(rename = 15) Money money,
            @Column(rename = 16) Price price,
            @Column(rename = 17) @Convert(Cents.class) List<Money> cents,
            @Column(rename = 18) Map<UserId, Map<Money, Set<Date>>> nested,
            @Column(rename = 19) Payment payment,
            @Column(rename = 20) Offline offline,
            @Column(rename = 21) Card card,
            @Column(rename = 22) Map<Currency, Optional<Payment>> payments,
            @Column(rename = 23) Shape shape,
            @Column(rename = 24) Figure figure,
            @Column(rename = 25) EnumSet<Side> sides,
            @Column(rename = 26) List<? extends Payment> anyPayments) {}

    @Model
    @StripKeys
    record Defaulted(
            @Key int id,
            @Default("1970-01-01T00:00:01Z") Date date,
            @Default("987") Year year,
            @Default("2026-01") YearMonth month,
            @Default("--02-29") MonthDay day,
            @Default("09:30+09:00") OffsetTime time,
            @Default("P1M") Period period,
            @Default("Asia/Tokyo") ZoneId zone,
            @Default("Z") ZoneOffset offset,
            @Default("JPY") Currency currency,
            @Default("ja-JP") Locale locale,
            @Default("010") Optional<Owner> owner,
            @Default("[]") Tags tags,
            @Default("JPY5") Money money) {}

    @Model(realName = "k")
    @StripKeys
    record Keyed(
            @Key boolean open,
            @Key Instant at,
            @Key LocalDate date,
            @Key YearMonth month,
            @Key Owner owner,
            @Key Money money,
            @Index String group) {}

    @Model(realName = "o")
    record OtherKeys(
            @Key Date date,
            @Key Year year,
            @Key MonthDay day,
            @Key LocalTime time,
            @Key LocalDateTime dateTime,
            @Key ZoneId zone,
            @Key ZoneOffset offset,
            @Key Currency currency,
            @Key Locale locale,
            @Index String group) {}

    @Model
    record Indexed(
            @Key UserId id,
            @Unique(ignoreCase = true) Email email,
            @Index(orderBy = "year") Currency currency,
            @Index(orderBy = "month") Locale locale,
            @Index(orderBy = "day") ZoneId zone,
            @Index(orderBy = "time") Money money,
            @Index(orderBy = "date") Period period,
            @Index(orderBy = "id") Owner owner,
            Year year,
            YearMonth month,
            MonthDay day,
            OffsetTime time,
            Date date) {}
}
