package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.internal.row.Placeholder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportImportTest extends WithStores {
    private static final String EVERYTHING = """
            {"id":"123e4567-e89b-12d3-a456-426614174000","flag":true,"tiny":-128,"small":300,"medium":70000,\
            "large":-9223372036854775808,"single":0.1,"wide":-0.0,"letter":"粒","text":"a\\n😀","bytes":"AP8=",\
            "instant":"1969-12-31T23:59:59.000000001Z","decimal":"1.50","integer":"123456789012345678901234567890",\
            "duration":"PT1H30M","date":"2026-01-31","time":"09:30","date_time":"2026-01-31T09:30",\
            "offset":"2026-01-31T09:30+09:00","zoned":"2026-01-31T09:30+09:00[Asia/Tokyo]","uri":"urn:a:b",\
            "colour":"RED","address":{"city":"Kyoto","zip_code":null},"floats":["NaN","-Infinity",1.0],\
            "colours":["GREEN"],"by_number":{"-1":"x"},"by_name":{"$bin":{"city":"Kyoto","zip_code":null}},\
            "by_colour":{"RED":false}}""";

    private static Models.Everything everything() {
        Models.Address kyoto = new Models.Address("Kyoto", null);
        return new Models.Everything(
                UUID.fromString("123e4567-e89b-12d3-a456-426614174000"),
                true,
                Byte.MIN_VALUE,
                (short) 300,
                70000,
                Long.MIN_VALUE,
                0.1f,
                -0.0,
                '粒',
                "a\n😀",
                new byte[] {0, -1},
                Instant.ofEpochSecond(-1, 1),
                new BigDecimal("1.50"),
                new BigInteger("123456789012345678901234567890"),
                Duration.ofMinutes(90),
                LocalDate.of(2026, 1, 31),
                LocalTime.of(9, 30),
                LocalDateTime.parse("2026-01-31T09:30"),
                OffsetDateTime.parse("2026-01-31T09:30+09:00"),
                ZonedDateTime.parse("2026-01-31T09:30+09:00[Asia/Tokyo]"),
                URI.create("urn:a:b"),
                Models.Colour.RED,
                kyoto,
                List.of(Float.NaN, Float.NEGATIVE_INFINITY, 1f),
                Set.of(Models.Colour.GREEN),
                Map.of(-1, "x"),
                Map.of("$bin", kyoto),
                Map.of(Models.Colour.RED, false));
    }

    @Test
    void getShowsEveryColumnTypeByName() {
        Place place = Place.in(MEMCACHED);
        place.application(mapper -> Models_EverythingTable.open(mapper).put(everything()));

        Run run = Run.tsubu("get", place, "everything", "123E4567-E89B-12D3-A456-426614174000", schema);

        assertThat(run).isEqualTo(new Run(0, EVERYTHING + "\n", ""));
    }

    @Test
    void handWrittenValuesAreStoredAsTheGeneratedCodecStoresThem() {
        Place place = Place.in(MEMCACHED);
        String byHand = EVERYTHING
                .replace("\"1.50\"", "1.50")
                .replace("\"PT1H30M\"", "\"PT90M\"")
                .replace("\"09:30\"", "\"09:30:00\"")
                .replace("date_time", "dateTime")
                .replace("70000", "7e4")
                .replace("1.0]", "1]")
                .replace("1969-12-31T23:59:59.000000001Z", "1970-01-01T08:59:59.000000001+09:00");

        Run.piping(byHand, "import", place, "everything", schema).succeeds();

        assertThat(place.get("everything:" + everything().id()))
                .isEqualTo(HexFormat.of().formatHex(Models_EverythingTable.SCHEMA.encode(everything())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            70000 | "70000"
            70000 | " +70000.0"
            true | "TRUE"
            "NaN","-Infinity",1.0 | NaN,-Infinity,1.0,
            0.1 | "0.1"
            1969-12-31T23:59:59.000000001Z | 1969-12-31 23:59:59.000000001Z
            1969-12-31T23:59:59.000000001Z | 1969-12-31T23:59:59.000000001+0000
            1969-12-31T23:59:59.000000001Z | 1969-12-31 23:59:59.000000001 UTC
            1969-12-31T23:59:59.000000001Z | 1970-01-01 08:59:59.000000001+09
            2026-01-31T09:30 | 2026-01-31 09:30:00
            T09:30+09:00 | ` 09:30 +0900`
            """)
    void aValueIsReadAsOtherToolsSpellIt(String standard, String spelling) {
        Place place = Place.in(MEMCACHED);
        assertThat(EVERYTHING).contains(standard);

        Run.piping(EVERYTHING.replace(standard, spelling), "import", place, "everything", schema)
                .succeeds();

        assertThat(place.get("everything:" + everything().id()))
                .isEqualTo(HexFormat.of().formatHex(Models_EverythingTable.SCHEMA.encode(everything())));
    }

    @Test
    void outputGoesToAFileThatOnlyAWholeExportReplaces() throws IOException {
        Place place = Place.in(REDIS);
        place.put("t:1", "8101a3e7b292");
        Path exports = Files.createDirectory(directory.resolve("exports"));
        Path file = Files.writeString(exports.resolve("t.jsonl"), "last night's");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

        Run.tsubu("export", place, "mistyped", "--output", file).ends(1);
        Run.piping("[", "export", place, "t", "--keys", "-", "--output", file).ends(3, "t.jsonl was not written");
        Run.tsubu("export", place, "t", "--output", exports.resolve("none/t")).ends(3, "There is no directory");
        assertThat(file).hasContent("last night's");

        assertThat(Run.tsubu("export", place, "t", "--output", file).succeeds().out())
                .isEmpty();
        assertThat(Files.readString(file)).isEqualTo("{\"$key\":\"1\",\"#1\":\"粒\"}\n");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        Run.tsubu("get", place, "t", 1, "-o", exports.resolve("row")).succeeds();
        assertThat(exports.resolve("row")).hasSameBinaryContentAs(file);
        assertThat(exports.toFile().list()).containsExactlyInAnyOrder("t.jsonl", "row");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "false,false", "false,true"})
    void exportThenImportKeepsKeysBytesVersionsAndExpiry(boolean exportByName, boolean importByName) {
        Place from = Place.in(REDIS);
        Place to = Place.in(directory.resolve("drip"));
        from.application(mapper -> {
            Models_EverythingTable.open(mapper).put(everything());
            Models_LineTable.open(mapper).put(new Models.Line("a:b %{c}\t粒", Models.Colour.RED, -1, null, 0));
            Models_LineTable.open(mapper).put(new Models.Line("", Models.Colour.GREEN, 2, "tea", 0));
            Models_LoginTable.open(mapper).put(new Models.Login("t", 7));
        });
        from.put("line:absent:1:1", "80");
        from.put("line:unknown-columns:1:1", "8301a178" + "09ca3dcccccd" + "a5657874726181c3c0");
        from.put("line:wrong-type:1:1", "810105");
        from.put("line:from-a-newer-tsubu:1:1", "81f701");
        from.put("line:not-a-map:1:1", "c1c1");
        from.put("note:lacks-its-key", "81a4626f6479a178");

        for (String model : List.of("everything", "line", "login", "note")) {
            Run export = exportByName ? Run.tsubu("export", from, model, schema) : Run.tsubu("export", from, model);
            String lines = export.succeeds().out();
            (importByName ? Run.piping(lines, "import", to, model, schema) : Run.piping(lines, "import", to, model))
                    .succeeds();
        }

        assertThat(to.contents()).hasSize(10).isEqualTo(from.contents());
        Duration original = from.lifetimes().get("login:t");
        Map<String, Duration> lifetimes = to.lifetimes();
        assertThat(lifetimes.remove("login:t")).isBetween(original.minusMinutes(2), original.plusSeconds(30));
        assertThat(lifetimes.values()).containsOnly(Duration.ZERO);
    }

    @Test
    void withoutASchemaColumnsGoByIdAndTheKeyComesFirst() {
        Place place = Place.in(REDIS);
        place.put("line:a%3Ab:1:3", "8201a3746561ff09");

        assertThat(Run.tsubu("get", place, "line", "a:b", 1, 3).succeeds().lines())
                .containsExactly("{\"$key\":[\"a:b\",\"1\",\"3\"],\"#1\":\"tea\",\"$version\":9}");
        assertThat(Run.tsubu("get", place, "line", "a:b", "RED", 3, schema)
                        .succeeds()
                        .lines())
                .containsExactly("{\"order\":\"a:b\",\"colour\":\"RED\",\"number\":3,\"item\":\"tea\",\"$version\":9}");
    }

    @Test
    void placeholdersAndTheMappersOwnKeysAreNotRows() {
        Place place = Place.in(REDIS);
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(1)));
        place.put("user:5", Placeholder.create(), Function.identity());

        assertThat(Run.tsubu("export", place, "user", schema).succeeds().lines())
                .containsExactly("{\"id\":0,\"email\":\"0@example.com\",\"org\":\"org0\",\"age\":0}");
        Run.tsubu("get", place, "user", 5).ends(1, "no row under the key " + place.namespace() + "user:5");
    }

    @Test
    void expiryComesFromTheLineElseFromTheModel() {
        Place place = Place.in(REDIS);
        String lines = """
                {"token":"model","user":1}
                {"token":"never","user":1,"$expires":null}
                {"token":"past","user":1,"$expires":"2020-01-01T00:00:00Z"}
                {"token":"own","user":1,"$expires":"SOON"}
                """.replace("SOON", Instant.now().plusSeconds(600).toString());

        Run.piping(lines, "import", place, "login", schema).ends(0, "3 rows written, 1 left out as expired");

        Map<String, Duration> lifetimes = place.lifetimes();
        assertThat(lifetimes).containsOnlyKeys("login:model", "login:never", "login:own");
        assertThat(lifetimes.get("login:model").toMinutes()).isBetween(27L, 30L);
        assertThat(lifetimes.get("login:own").toMinutes()).isBetween(7L, 10L);
        assertThat(Run.tsubu("export", place, "login", schema).lines())
                .contains("{\"token\":\"never\",\"user\":1,\"$expires\":null}");
    }

    @Test
    void anEditedRowConflictsWithTheVersionThatAnApplicationHolds() {
        Place place = Place.in(REDIS);
        place.application(mapper -> {
            Models_LineTable lines = Models_LineTable.open(mapper);
            Models.Line held = lines.put(new Models.Line("o", Models.Colour.RED, 1, "tea", 0));
            String export = Run.tsubu("export", place, "line", schema).out();

            Run.piping(export, "import", place, "line", schema).succeeds();
            assertThat(lines.scan()).containsExactly(held);

            Run.piping(export.replace("tea", "rice"), "import", place, "line", schema)
                    .succeeds();
            assertThatThrownBy(() -> lines.put(held)).isInstanceOf(ConflictException.class);
        });
    }

    @Test
    void keysThatTheSchemaCannotHaveAreNamedAndMakeTheExportIncomplete() {
        Place place = Place.in(REDIS);
        place.put("user:1", "8101a178");
        place.put("user:one", "8101a179");

        Run run = Run.tsubu("export", place, "user", schema).ends(5, "user:one: the schema has no such key");

        assertThat(run.lines()).containsExactly("{\"id\":1,\"email\":\"x\"}");
    }

    @Test
    void perlsRowsAreReadAndWrittenInTheirFormat() throws IOException {
        Place place = Place.in(MEMCACHED);
        Place perl = place.with("format=data-model");
        String line = "{\"title\":\"a:b\",\"body\":\"粒\"}";

        Run.piping(line, "import", perl, "note", schema).succeeds();

        assertThat(place.get("note:a:b")).startsWith("6b");
        perl.application(
                mapper -> assertThat(Models_NoteTable.open(mapper).get("a:b")).contains(new Models.Note("a:b", "粒")));
        assertThat(Run.tsubu("export", perl, "note", schema, "--keys", file("a:b"))
                        .succeeds()
                        .lines())
                .containsExactly("{\"body\":\"粒\",\"title\":\"a:b\"}");
        place.put("note:p", "6b80");
        Run.tsubu("get", place, "note", "p").ends(0, "format=data-model");
    }
}
