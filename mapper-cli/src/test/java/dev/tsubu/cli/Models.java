package dev.tsubu.cli;

import dev.tsubu.Locks;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the application of these tests stores. */
public final class Models {
    private Models() {}

    public static Path lock(Path directory) {
        return Locks.write(
                directory.resolve("tsubu.lock"),
                Models_UserTable.SCHEMA,
                Models_EverythingTable.SCHEMA,
                Models_LineTable.SCHEMA,
                Models_LoginTable.SCHEMA,
                Models_NoteTable.SCHEMA,
                Models_AgentTable.SCHEMA,
                Models_RoomyTable.SCHEMA);
    }

    static List<User> users(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new User(i, i + "@example.com", "org" + i % 2, i))
                .toList();
    }

    @Model
    @StripKeys
    @IgnoreNull
    record User(
            @Key long id,
            @Column(rename = 1) @Unique String email,

            @Column(rename = 2) @Index(orderBy = "age") @Default("none")
            String org,

            @Column(rename = 3) int age) {}

    enum Colour {
        @Column(rename = 1)
        RED,
        GREEN
    }

    @Embeddable
    record Address(
            @Column(rename = 1) String city, @Nullable Integer zipCode) {}

    @Model
    @SuppressWarnings("ArrayRecordComponent")
    record Everything(
            @Key UUID id,
            boolean flag,
            byte tiny,
            short small,
            int medium,
            long large,
            float single,
            double wide,
            char letter,
            String text,
            byte[] bytes,
            Instant instant,
            BigDecimal decimal,
            BigInteger integer,
            Duration duration,
            LocalDate date,
            LocalTime time,
            LocalDateTime dateTime,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            URI uri,
            Colour colour,
            Address address,
            List<Float> floats,
            Set<Colour> colours,
            Map<Integer, String> byNumber,
            Map<String, Address> byName,
            Map<Colour, Boolean> byColour) {}

    @Model
    @StripKeys
    record Line(
            @Key String order,
            @Key Colour colour,
            @Key int number,
            @Column(rename = 1) @Nullable String item,
            @Version long version) {}

    @Model
    @StripKeys
    @Ttl("PT30M")
    record Login(@Key String token, @Column(rename = 1) long user) {}

    @Model
    record Note(@Key String title, @Nullable String body) {}

    @Model
    @Ttl("PT30M")
    record Ticket(@Key long id, @Column(rename = 1) @Unique String code) {}

    enum Code {
        @Column(name = "007")
        BOND,
        M
    }

    @Model
    record Agent(@Key String id, Code code) {}

    enum Level {
        BEGINNER
    }

    @Embeddable
    record RoomyPart(String street, @Nullable String floor) {}

    @Model(realName = "r")
    record Roomy(
            @Key String id,
            @Nullable String nickname,
            @Nullable Integer count,
            @Nullable Level level,
            @Nullable List<RoomyPart> parts) {}

    enum TightLevel {
        @Column(rename = 1)
        BEGINNER
    }

    @Embeddable
    @IgnoreNull
    record TightPart(
            @Column(rename = 1) String street,
            @Column(rename = 2) @Nullable String floor) {}

    @Model(realName = "t")
    @StripKeys
    @IgnoreNull
    record Tight(
            @Key String id,
            @Column(rename = 1) @Nullable String nickname,
            @Column(rename = 2) @Nullable Integer count,
            @Column(rename = 3) @Nullable TightLevel level,
            @Column(rename = 4) @Nullable List<TightPart> parts) {}
}
