package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.EVERY;
import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.every;
import static dev.tsubu.it.codec.Rows.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tsubu.Schema;
import dev.tsubu.it.codec.Models.Account;
import dev.tsubu.it.codec.Models.Address;
import dev.tsubu.it.codec.Models.Color;
import dev.tsubu.it.codec.Models.FileMeta;
import dev.tsubu.it.codec.Models.Money;
import dev.tsubu.it.codec.Models.Node;
import dev.tsubu.it.codec.Models.Size;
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
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The stored form of each type. Rows in users' stores look like this, so these bytes never change. */
class GoldenBytesTest {
    static Stream<Arguments> types() {
        return Stream.of(
                arguments("01 c3", every().flag(true)),
                arguments("02 d0 80", every().tiny(Byte.MIN_VALUE)),
                arguments("03 cd 7fff", every().small(Short.MAX_VALUE)),
                arguments("04 e0", every().number(-32)),
                arguments("04 ce 00010000", every().number(65_536)),
                arguments("05 d3 8000000000000000", every().large(Long.MIN_VALUE)),
                arguments("06 ca 3fc00000", every().single(1.5f)),
                arguments("07 cb 3ff8000000000000", every().precise(1.5)),
                arguments("08 a2 c3a9", every().letter('é')),
                arguments("09 a8 61 e7b292 f09f8dba", every().text("a粒🍺")),
                arguments("0a c4 02 00ff", every().bytes(new byte[] {0, -1})),
                arguments(
                        "0b c4 10 00112233445566778899aabbccddeeff",
                        every().uuid(UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"))),
                arguments("0c d6ff 00000001", every().time(Instant.ofEpochSecond(1))),
                arguments("0c d7ff 00000008 00000001", every().time(Instant.ofEpochSecond(1, 2))),
                arguments("0c c70cff 00000002 ffffffffffffffff", every().time(Instant.ofEpochSecond(-1, 2))),
                arguments("0d" + text("1.10"), every().decimal(new BigDecimal("1.10"))),
                arguments("0e" + text("18446744073709551616"), every().huge(BigInteger.TWO.pow(64))),
                arguments("0f" + text("PT1M30S"), every().duration(Duration.ofSeconds(90))),
                arguments("10" + text("2024-02-29"), every().date(LocalDate.of(2024, 2, 29))),
                arguments("11" + text("09:05"), every().localTime(LocalTime.of(9, 5))),
                arguments("12" + text("2024-02-29T09:05:01"), every().dateTime(LocalDateTime.of(2024, 2, 29, 9, 5, 1))),
                arguments(
                        "13" + text("2024-02-29T09:05+09:00"),
                        every().offsetTime(OffsetDateTime.parse("2024-02-29T09:05:00+09:00"))),
                arguments(
                        "14" + text("2024-02-29T09:05+09:00[Japan]"),
                        every().zonedTime(ZonedDateTime.parse("2024-02-29T09:05:00+09:00[Japan]"))),
                arguments("15" + text("urn:a:b"), every().uri(URI.create("urn:a:b"))),
                arguments("16 92 a161 c0", every().list(Arrays.asList("a", null))),
                arguments(
                        "17 93" + text("BLUE") + "cd012c 01",
                        every().set(new LinkedHashSet<>(List.of(Color.BLUE, Color.GREEN, Color.RED)))),
                arguments("18 92 01 ff", every().ints(new int[] {1, -1})),
                arguments("19 91 a0", every().strings(new String[] {""})),
                arguments("1a 81 a161 91 a162", every().sets(Map.of("a", Set.of("b")))),
                arguments("1b 92 90 91 07", every().lists(List.of(List.of(), List.of(7L)))),
                arguments("1c 81 05" + text("other"), every().byNumber(Map.of(5, Color.UNKNOWN))),
                arguments("1d 81 01 c0", every().byColor(Map.of(Color.RED, Optional.empty()))),
                arguments("1e a161", every().optional(Optional.of("a"))),
                arguments("1f a14d", every().size(Size.M)),
                arguments("20 82 01 c0" + text("zip_code") + "07", every().address(new Address(null, 7))),
                arguments("21 81 01 91 81 01 90", every().tree(new Node(List.of(new Node(List.of()))))),
                arguments("23 92 a161 a162", every().letters(new char[] {'a', 'b'})));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("types")
    void eachTypeHasItsStoredForm(String entry, Models_EveryTable.Builder row) {
        assertThat(EVERY.encode(row.build())).isEqualTo(hex("81" + entry));
        assertThat(Reference.pack(decode("81" + entry))).isEqualTo(Reference.pack(row.build()));
    }

    @Test
    void fileMetaTakesFiveBytes() {
        assertStoredAs(Models_FileMetaTable.SCHEMA, "dankogai", new FileMeta("dankogai", 1, 5, null), "82 02 01 03 05");
    }

    @Test
    void versionIsTheLastEntryAndKeysAreColumns() {
        UUID user = new UUID(0, 1);
        assertStoredAs(
                Models_AccountTable.SCHEMA,
                new Models_AccountTable.Key("t", (short) 2, user, Color.RED),
                new Account(7, "t", (short) 2, user, Color.RED, Optional.empty(), 3, new Money(4), null),
                "89" + text("tenant") + text("t") + text("region") + "02" + text("user") + "c410" + "00".repeat(15)
                        + "01" + text("color") + "01 01c0 0203 0304 04c0 ff07");
    }

    private static <K, R> void assertStoredAs(Schema<K, R> schema, K key, R row, String bytes) {
        assertThat(schema.encode(row)).isEqualTo(hex(bytes));
        assertThat(schema.decode(key, hex(bytes))).isEqualTo(row);
    }

    private static String text(String shortAscii) {
        return " " + Integer.toHexString(0xa0 + shortAscii.length())
                + HexFormat.of().formatHex(shortAscii.getBytes(UTF_8)) + " ";
    }
}
