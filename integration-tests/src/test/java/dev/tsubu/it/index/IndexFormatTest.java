package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.OrderedSetSupport;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Guards the stored form of indexes. Stores hold these bytes, so they must be read, and written, for ever. */
class IndexFormatTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final User ADA = new User(7, "a b", "acme", 36, 0);

    // {"format": 1, "indexes": {"o:2:3": "ready", "u:1": "ready"}}
    private static final String META =
            "82a6666f726d617401a7696e646578657382a56f3a323a33a57265616479a3753a31a57265616479";
    // In each of these, %s is a random number of 8 bytes.
    private static final String ROW = "8601a361206202a461636d6503240400fecf%sfd82a3753a31cf%sa56f3a323a33cf%s";
    private static final String CLAIM = "92a137cf%s";
    private static final String MEMBER = "018000000000000024003700%s";
    private static final String PLACEHOLDER = "82fcc3fecf%s";

    private static final String STAMP = "1111111111111110";
    private static final String CLAIM_ID = "2222222222222222";
    private static final String MEMBER_ID = "4444444444444444";

    @Model(realName = "v")
    record Values(
            @Key int id,
            @Index(orderBy = "real") boolean flag,
            @Index(orderBy = "decimal") double real,
            @Index(orderBy = "text") BigDecimal decimal,
            @Index(orderBy = "instant") String text,
            @Index(orderBy = "date") Instant instant,
            @Index(orderBy = "time") LocalDate date,
            @Index(orderBy = "local") LocalTime time,
            @Index(orderBy = "zoned") LocalDateTime local,
            @Index(orderBy = "duration") ZonedDateTime zoned,
            @Index Duration duration,
            @Unique UUID uuid,
            @Unique(ignoreCase = true) String longText) {}

    @AutoClose
    private final Site site = Stores.REDIS.open();

    @Test
    void writesTheseBytes() {
        UserTable.open(site.mapper()).insert(ADA);

        assertThat(site.keys()).containsOnly("u#meta", "u:7", "u#u:1:a%20b", "u#o:2:3:acme");
        assertThat(HEX.formatHex(site.read("u#meta"))).isEqualTo(META);
        String any = "(.{16})";
        Matcher row = Pattern.compile(ROW.formatted(any, any, any)).matcher(HEX.formatHex(site.read("u:7")));
        assertThat(row).matches();
        assertThat(HEX.formatHex(site.read("u#u:1:a%20b"))).isEqualTo(CLAIM.formatted(row.group(2)));
        assertThat(site.members("u#o:2:3:acme")).map(HEX::formatHex).containsExactly(MEMBER.formatted(row.group(3)));
    }

    @Test
    void writesTheseRemindersForARowThatExpires() {
        VisitTable.open(site.builder(site.driver()).clock(TestClock.stopped()).build())
                .insert(new Visit(7, "t", "p", 0));

        Map<String, Long> ids = Envelope.of(RawMap.parse(site.read("visit:7"))).entryIds();
        long ticket = ids.get("due");
        assertThat(Instant.ofEpochSecond(ticket >> 30)).isEqualTo("2026-01-01T01:00:00Z");
        assertThat(site.members("visit#due:u:1"))
                .map(HEX::formatHex)
                .containsExactly("%016x94a174c400a137cf%016x".formatted(ticket, ids.get("u:1")));
        assertThat(site.members("visit#due:o:2:"))
                .map(HEX::formatHex)
                .containsExactly("%016x94a170c409018000000000000007a137cf%016x".formatted(ticket, ids.get("o:2:")));
    }

    @Test
    void readsAndRemovesTheseBytes() {
        site.write("u#meta", HEX.parseHex(META));
        site.write("u:7", HEX.parseHex(ROW.formatted(STAMP, CLAIM_ID, MEMBER_ID)));
        site.write("u:8", HEX.parseHex(PLACEHOLDER.formatted(STAMP)));
        site.write("u#u:1:a%20b", HEX.parseHex(CLAIM.formatted(CLAIM_ID)));
        var member = new OrderedSetSupport.Member(site.key("u#o:2:3:acme"), HEX.parseHex(MEMBER.formatted(MEMBER_ID)));
        ((OrderedSetSupport) site.driver()).addAll(List.of(member), Site.deadline());
        UserTable users = UserTable.open(site.mapper());

        assertThat(users.findByEmail("a b")).contains(ADA);
        assertThat(users.findByOrg("acme").range(36, 37).stream()).containsExactly(ADA);
        assertThat(users.scan()).containsExactly(ADA);
        users.deleteAll(List.of(7L, 8L));
        assertThat(site.keys()).containsOnly("u#meta");
    }

    @Test
    void eachTypeHasThisTextAndTheseSortBytes() throws IOException {
        ZonedDateTime zoned = ZonedDateTime.parse("1969-12-31T23:59:58.5+09:00[Asia/Tokyo]");
        IndexFormatTest_ValuesTable.open(site.mapper())
                .put(new Values(
                        -1,
                        true,
                        -1.5,
                        new BigDecimal("-12.50"),
                        "a:\0é",
                        zoned.toInstant(),
                        zoned.toLocalDate(),
                        zoned.toLocalTime(),
                        zoned.toLocalDateTime(),
                        zoned,
                        Duration.ofMillis(-1500),
                        new UUID(1, 2),
                        "X".repeat(201)));

        Stream<String> entries = site.keys().stream()
                .filter(key -> key.startsWith("v#"))
                .map(key -> key.startsWith("v#o:")
                        ? key + " " + withoutId(site.members(key).get(0))
                        : key);
        assertThat(entries)
                .containsExactlyElementsOf(
                        Files.readAllLines(Path.of("src/test/resources/golden/index-entries-1.txt")));
    }

    @Test
    void cursorOfAnEarlierReleaseStillWorks() {
        try (Mapper mapper = Mapper.open("memory:")) {
            UserTable users = UserTable.open(mapper);
            users.putAll(User.many(3));

            assertThat(users.findByOrg("acme").page(2, null).next()).isEqualTo("AYAAAAAAAAABADEAj3zDvA");
            assertThat(users.findByOrg("acme").page(2, "AYAAAAAAAAABADEAj3zDvA").rows())
                    .containsExactly(User.of(2));
        }
    }

    @Test
    void metaOfANewerFormatOrADamagedOneStopsWrites() {
        site.write("u#meta", HEX.parseHex(META.replace("617401", "617402")));
        assertThatThrownBy(() -> UserTable.open(site.mapper()).put(ADA))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContaining("newer Tsubu");

        site.write("u#meta", HEX.parseHex(META.substring(0, 40)));
        assertThatThrownBy(() -> UserTable.open(site.mapper()).put(ADA))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("#meta");
        assertThat(site.keys()).containsOnly("u#meta");
    }

    private static String withoutId(byte[] member) {
        return HEX.formatHex(member, 0, member.length - Long.BYTES);
    }
}
