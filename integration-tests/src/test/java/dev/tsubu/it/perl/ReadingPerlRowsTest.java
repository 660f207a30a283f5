package dev.tsubu.it.perl;

import static dev.tsubu.it.perl.RawMemcached.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingPerlRowsTest extends OnMemcached {
    private static final int ROW_LIMIT = 16 << 20;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a negative integer as text     | 01 fb                    | text=-5,
            a uint64 as text               | 01 cf ffffffffffffffff   | text=18446744073709551615,
            a double as Perl's text        | 01 cb 3fd3333333333334   | text=0.3,
            digits as a number             | 02 c4 03 2b3037          | number=7,
            an exponent as a number        | 02 a3 316533             | number=1000,
            a whole double as a number     | 02 cb 4008000000000000   | number=3,
            an integer as a double         | 03 05                    | real=5.0,
            Inf as a double                | 03 a4 2d496e66           | real=-Infinity,
            NaN as a double                | 03 a3 4e614e             | real=NaN,
            1 as true                      | 04 01                    | flag=true,
            the empty string as false      | 04 c400                  | flag=false,
            digits as a constant's id      | 05 a1 31                 | color=RED,
            bytes as a constant's name     | 05 c405 475245454e       | color=GREEN,
            an integer as a decimal        | 06 0c                    | price=12,
            a double rounded to a float    | 07 cb 3fb999999999999a   | single=0.1,
            each element of a list         | 08 92 07 c40161          | tags=[7, a],
            a map's keys and nested fields | 09 81 c40133 81 c40131 07 | parts={3=Part[name=7, inner=null]},
            an id as digits                | a132 09                  | number=9,
            a renamed column by its name   | c406 6e756d626572 09     | number=9,
            """)
    void givesUntypedValuesTheirColumnsType(String what, String entry, String expected) throws Exception {
        memcached.set("item:k", "6b81" + entry);

        assertThat(ItemTable.open(xs).get("k").orElseThrow().toString())
                .as(what)
                .contains(" " + expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            words as a number           | 02 a3 316162           | number (id 2)
            the empty string as a number | 02 a0                 | number (id 2)
            a fraction as an integer    | 02 a3 312e35           | number (id 2)
            a uint64 past a long        | 02 cf 8000000000000000 | number (id 2)
            2 as a boolean              | 04 02                  | flag (id 4)
            bytes that are not UTF-8    | 01 c401 ff             | text (id 1)
            a double too large to round | 07 a4 31653939         | single (id 7)
            a list as text              | 01 90                  | text (id 1)
            """)
    void namesTheColumnWhoseValueCannotTakeItsType(String what, String entry, String column) throws Exception {
        memcached.set("item:k", "6b81" + entry);

        assertThatThrownBy(() -> ItemTable.open(xs).update("k", same -> same), what)
                .isInstanceOf(CorruptRowException.class)
                .hasMessageStartingWith("Cannot decode column " + column + " of table 'item'");

        memcached.assertHolds("item:k", "6b81" + entry);
    }

    @Test
    void aRowThatIsCutShortOrRunsOnIsCorrupt() throws Exception {
        byte[] whole = bytes("6b 83 01c40161 0892 0708 0a81 01a162");
        for (int length = 0; length <= whole.length + 1; length++) {
            if (length != whole.length) {
                assertCorrupt(0, Arrays.copyOf(whole, length), "of table 'item'");
            }
        }
    }

    @Test
    void endlessNestingIsCorrupt() throws Exception {
        assertCorrupt(0, bytes("6b81 0a" + "8102".repeat(100_000) + "80"), "64");
    }

    @Test
    void readsNativeRowsToo() throws Exception {
        memcached.set("item:k", "82 01a161 04c3");

        assertThat(ItemTable.open(xs).get("k"))
                .contains(item().text("a").flag(true).build());
    }

    @Test
    void coercesNothingInANativeRow() throws Exception {
        assertCorrupt(0, bytes("81 01 07"), "column text (id 1)");
    }

    @Test
    void theNativeFormatNamesTheOptionThatReadsAPerlRow() throws Exception {
        memcached.set("item:plain", "6b80");
        memcached.set("item:gzipped", 2, gzip(bytes("6b80")));

        try (Mapper mapper = memcached.open("native", "")) {
            for (String key : List.of("plain", "gzipped")) {
                assertThatThrownBy(() -> ItemTable.open(mapper).get(key))
                        .isInstanceOf(CorruptRowException.class)
                        .hasMessageContaining("format=data-model");
            }
        }
    }

    @Test
    void expandsGzipUpToTheRowLimitAndNoFurther() throws Exception {
        int header = 8;
        memcached.set("item:k", 2, gzip(rowOfText(ROW_LIMIT - header)));
        assertThat(ItemTable.open(xs).get("k").orElseThrow().text().length()).isEqualTo(ROW_LIMIT - header);

        assertCorrupt(2, gzip(rowOfText(ROW_LIMIT - header + 1)), "it expands past the limit of 16 MiB");
    }

    @Test
    void stopsReadingGzipAtTheLimit() throws Exception {
        byte[] member = gzip(new byte[ROW_LIMIT]);
        byte[] twice = Arrays.copyOf(member, 2 * member.length);
        System.arraycopy(member, 0, twice, member.length, member.length);
        // A reader that went on to the end would find this damage to the checksum first.
        twice[twice.length - 8] ^= 1;

        assertCorrupt(2, twice, "it expands past the limit of 16 MiB");
    }

    @Test
    void namesDamagedGzip() throws Exception {
        byte[] whole = gzip(bytes("6b80"));

        assertCorrupt(2, Arrays.copyOf(whole, whole.length - 1), "its flags say gzip");
        assertCorrupt(2, bytes("6b80"), "its flags say gzip");
    }

    @Test
    void anUpdateKeepsARowCompressedThatFitsTheStoreOnlySo() throws Exception {
        memcached.set("item:k", 2, gzip(rowOfText(2 << 20)));

        ItemTable.open(xs).update("k", row -> ItemTable.builder(row).number(1L).build());

        assertThat(memcached.get("item:k").getFlags()).isEqualTo(2);
        Item read = ItemTable.open(xs).get("k").orElseThrow();
        assertThat(read.text().length()).isEqualTo(2 << 20);
        assertThat(read.number()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "1, Perl's Storable or Java's serialisation",
        "3, Perl's Storable or Java's serialisation",
        "4, leave the client's utf8 option off",
        "8, only 0 (plain) and 2 (gzip)",
        "2048, only 0 (plain) and 2 (gzip)"
    })
    void refusesOtherFlagsWhateverTheValue(int flags, String advice) throws Exception {
        assertCorrupt(flags, bytes("6b80"), "Cannot read a row of table 'item': it has flags " + flags + ", ", advice);
    }

    private void assertCorrupt(int flags, byte[] value, String... words) throws Exception {
        memcached.set("item:k", flags, value);

        assertThatThrownBy(() -> ItemTable.open(xs).get("k"))
                .isInstanceOfSatisfying(
                        CorruptRowException.class, e -> assertThat(e.key()).contains("k"))
                .hasMessageContainingAll(words);
    }

    private static byte[] rowOfText(int length) {
        byte[] header = bytes("6b8101c6" + HexFormat.of().toHexDigits(length));
        byte[] row = Arrays.copyOf(header, header.length + length);
        Arrays.fill(row, header.length, row.length, (byte) 'a');
        return row;
    }

    private static byte[] gzip(byte[] value) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(value);
        }
        return compressed.toByteArray();
    }
}
