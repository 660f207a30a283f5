package dev.tsubu.it.codec;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.annotations.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The models that the codec tests share. */
@SuppressWarnings("ArrayRecordComponent") // Arrays are among the column types under test.
final class Models {
    private Models() {}

    @Model(realName = "f_m")
    @StripKeys
    @IgnoreNull
    record FileMeta(
            @Key String fileId,
            @Column(rename = 2) int mediaType,
            @Column(rename = 3) int clientType,
            @Column(rename = 4) @Nullable Boolean isBroken) {}

    @Retired(9)
    enum Color {
        @Column(rename = 1)
        RED,
        @Column(rename = 300)
        GREEN,
        BLUE,
        @Column(name = "other")
        @UnknownValue
        UNKNOWN
    }

    enum Size {
        S,
        M
    }

    /** Has no text, so its codec sizes the result exactly. */
    @Model
    record Fixed(
            @Key long id,
            @Column(rename = 1) boolean flag,
            @Column(rename = 2) byte tiny,
            @Column(rename = 3) short small,
            @Column(rename = 200) int number,
            @Column(rename = 70_000) float single,
            double precise,
            UUID uuid,
            Instant time,
            Color color,
            Long boxed) {}

    /** One column of each type. A row with one of them set shows that type's stored form alone. */
    @Model
    @StripKeys
    @IgnoreNull
    record Every(
            @Key int id,
            @Column(rename = 1) Boolean flag,
            @Column(rename = 2) Byte tiny,
            @Column(rename = 3) Short small,
            @Column(rename = 4) Integer number,
            @Column(rename = 5) Long large,
            @Column(rename = 6) Float single,
            @Column(rename = 7) Double precise,
            @Column(rename = 8) Character letter,
            @Column(rename = 9) String text,
            @Column(rename = 10) byte[] bytes,
            @Column(rename = 11) UUID uuid,
            @Column(rename = 12) Instant time,
            @Column(rename = 13) BigDecimal decimal,
            @Column(rename = 14) BigInteger huge,
            @Column(rename = 15) Duration duration,
            @Column(rename = 16) LocalDate date,
            @Column(rename = 17) LocalTime localTime,
            @Column(rename = 18) LocalDateTime dateTime,
            @Column(rename = 19) OffsetDateTime offsetTime,
            @Column(rename = 20) ZonedDateTime zonedTime,
            @Column(rename = 21) URI uri,
            @Column(rename = 22) List<String> list,
            @Column(rename = 23) Set<Color> set,
            @Column(rename = 24) int[] ints,
            @Column(rename = 25) String[] strings,
            @Column(rename = 26) Map<String, Set<String>> sets,
            @Column(rename = 27) List<List<Long>> lists,
            @Column(rename = 28) Map<Integer, Color> byNumber,
            @Column(rename = 29) Map<Color, Optional<Double>> byColor,
            @Column(rename = 30) Optional<String> optional,
            @Column(rename = 31) Size size,
            @Column(rename = 32) Address address,
            @Column(rename = 33) Node tree,
            @Column(rename = 34) List<Long>[][] grid,
            @Column(rename = 35) char[] letters) {}

    @Embeddable
    record Address(@Column(rename = 1) String city, int zipCode) {}

    @Embeddable
    record Node(@Column(rename = 1) List<Node> children) {}

    @Model
    @StripKeys
    @NullMarked
    record Strict(
            @Key String id,
            @Column(rename = 1) String name,
            @Column(rename = 2) List<String> tags,
            @Column(rename = 3) List<@Nullable String> notes,
            @Column(rename = 4) @Nullable String nickname,
            @Column(rename = 5) byte @Nullable [] photo) {}

    @Model
    @StripKeys
    @IgnoreNull
    record Defaulted(
            @Key int id,
            @Default("7") int number,
            @Default("-1") byte tiny,
            @Default("NaN") float single,
            @Default("\"\\u000a\n*/ $L é") String text,
            @Default("'") char letter,
            @Default("cafe") byte[] bytes,
            @Default("GREEN") Color color,
            @Default("1.10") BigDecimal decimal,
            @Default("2024-02-29") Optional<LocalDate> date,
            @Default("[]") List<String> list,
            @Default("[]") long[][] grid,
            @Default("{}") Map<String, String> map,
            @Default("250") @Convert(Cents.class) Money price) {}

    record Money(long cents) {
        Money {
            if (cents < 0) {
                throw new IllegalArgumentException("secret " + cents);
            }
        }
    }

    static final class Cents implements Converter<Money, Long> {
        @Override
        public Long toStored(Money value) {
            return value.cents();
        }

        @Override
        public Money fromStored(Long stored) {
            return new Money(stored);
        }
    }

    /** Stores a row as the bytes of its own codec. */
    static final class Nesting implements Converter<Strict, byte[]> {
        @Override
        public byte[] toStored(Strict value) {
            return Models_StrictTable.SCHEMA.encode(value);
        }

        @Override
        public Strict fromStored(byte[] stored) {
            return Models_StrictTable.SCHEMA.decode("inner", stored);
        }
    }

    @Model
    record Converted(
            @Key @Convert(Cents.class) Money id,
            String before,
            @Convert(Nesting.class) Strict inner,
            @Convert(Cents.class) Map<Money, List<Money>> prices,
            String after) {}

    @Model(realName = "acct")
    @Ttl("PT30M")
    record Account(
            @Version long version,
            @Key String tenant,
            @Key short region,
            @Key UUID user,
            @Key @Index Color color,
            @Column(rename = 1) @Unique(ignoreCase = true) Optional<String> email,
            @Column(rename = 2) @Index(orderBy = "balance") int level,
            @Column(rename = 3) @Convert(Cents.class) Money balance,
            @Column(rename = 4) @ExpiresAt Instant expiresAt) {}

    abstract static class Entity<I> {
        @Key
        private I id;

        I getId() {
            return id;
        }

        void setId(I id) {
            this.id = id;
        }
    }

    @Model
    static class Bean extends Entity<Long> {
        String open;
        transient String cached;
        private boolean isActive;

        boolean isActive() {
            return isActive;
        }

        void setActive(boolean active) {
            isActive = active;
        }
    }

    @Model
    static final class Immutable {
        @Key
        private final String id;

        private final String name;

        Immutable(String name, String id) {
            if (name.isEmpty()) {
                throw new AssertionError("secret");
            }
            this.id = id;
            this.name = name;
        }

        String id() {
            return id;
        }

        String getName() {
            return name;
        }
    }
}
