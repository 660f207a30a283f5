package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ImportInputTest extends WithStores {
    private static final String FIRST = "{\"title\":\"a\",\"body\":\"粒\"}";
    private static final String SECOND = "{\"title\":\"b\",\"body\":null}";

    static Stream<byte[]> filesAsPeopleSaveThem() {
        return Stream.of(
                (FIRST + "\r\n" + SECOND + "\r\n").getBytes(UTF_8),
                ("\uFEFF" + FIRST + "\n" + SECOND).getBytes(UTF_8),
                ("\n  \n" + FIRST + " \n\n\t" + SECOND + "\n\n").getBytes(UTF_8),
                (FIRST + "\r\n" + SECOND).getBytes(UTF_16),
                ("[\n" + FIRST.replace(",", ",\n") + ",\n" + SECOND + "\n]").getBytes(UTF_8),
                ("{\"title\":\"a\",\"body\":\"replaced by a later line\"}\n" + SECOND + "\n" + FIRST).getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource
    void filesAsPeopleSaveThem(byte[] bytes) throws IOException {
        Place place = Place.in(REDIS);

        Run.tsubu("import", place, "note", Files.write(directory.resolve("rows"), bytes), schema)
                .succeeds();

        assertThat(Run.tsubu("export", place, "note", schema).lines()).containsExactlyInAnyOrder(FIRST, SECOND);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            user | {"id":1,"email":"a","age":"x"} | , column age: expected a whole number of 32 bits, found the string "x"
            user | {"id":1,"email":"a","age":2147483648} | , column age: expected a whole number of 32 bits
            user | {"id":1,"email":"a","age":"1,234"} | , column age: expected a whole number
            user | {"id":1,"email":"a","age":"1.000"} | , column age: expected a whole number
            user | {"id":1,"email":"a","$expires":"2124-03-04 09:30:00"} | , column $expires: expected a time with its offset
            user | {"id":1,"email":"a","age":1.5} | , column age: expected a whole number
            user | {"id":1e999999999,"email":"a"} | , column id: expected a whole number
            user | {"id":1.2345678901234568e18,"email":"a"} | , column id: expected a whole number
            user | {"id":1,"email":"a","age":null} | , column age: it cannot be null
            user | {"id":1,"email":"\\ud800"} | , column email: expected a string of valid Unicode
            user | {"id":1} | , column email: it is required, and is missing
            user | {"email":"a"} | , column id: it is a part of the key, and is missing
            user | {"id":1,"emial":"a"} | , column emial: there is no such column; the columns are id, email, org, age
            user | {"id":1,"email":"a","#1":"b"} | , column #1: it is given twice
            user | {"$key":"1","email":"a"} | , column email: beside "$key", columns go by their stored keys
            user | {"$key":"one","#1":"a"} | : The key column id is not of its type
            user | {"$key":"1","#-4":true,"#-2":2} | : it is empty or a placeholder
            user | {"id":1,"email":"a","$expires":"soon"} | , column $expires: expected a time
            user | 7 | : expected a row as a JSON object
            user | {"id":1,"email":"a",,} | , position 21: Unexpected character
            user | {"id":1,"email":"a","age":NaN} | , column age: expected a whole number
            user | {"id":1,"id":2} | , position 13: Duplicate field 'id'
            user | {"id":1,"email":"a | , position 19: the file ends inside a row
            r | {"id":"a","parts":[{"street":""},{"floor":3}]} | , column parts[1].floor: expected a string
            r | {"id":"a","level":"EXPERT"} | , column level: expected one of BEGINNER
            """)
    void aBadLineIsNamedAndNothingIsWritten(String model, String line, String message) throws IOException {
        Place place = Place.in(REDIS);
        String good = model.equals("user") ? "{\"id\":9,\"email\":\"good\"}" : "{\"id\":\"good\"}";
        Path file = file(good + "\r\n\r\n" + line);

        Run.tsubu("import", place, model, file, schema).ends(3, file + " line 3" + message, "Nothing was written");

        assertThat(place.contents()).isEmpty();
    }

    static Stream<Arguments> aFileOfAnotherKindIsNamed() {
        return Stream.of(
                Arguments.of("title,body\na,b\n".getBytes(UTF_8), "CSV"),
                Arguments.of("\uFEFF\"title\";\"body\"\r\n".getBytes(UTF_8), "CSV"),
                Arguments.of("1\tb\r\n".getBytes(UTF_16), "CSV"),
                Arguments.of(HexFormat.of().parseHex("504b030414000600"), "a spreadsheet (xlsx"),
                Arguments.of(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), "a spreadsheet (xls)"),
                Arguments.of(HexFormat.of().parseHex("1f8b0800"), "a file that gzip"),
                Arguments.of("<?xml version=\"1.0\"?>".getBytes(UTF_8), "XML"));
    }

    @ParameterizedTest
    @MethodSource
    void aFileOfAnotherKindIsNamed(byte[] bytes, String kind) throws IOException {
        Run.tsubu("import", Place.in(REDIS), "note", Files.write(directory.resolve("rows"), bytes), schema)
                .ends(3, "looks like " + kind, "needs JSON Lines", "Nothing was written");
    }

    @Test
    void theSummaryCountsRepeatedKeysAndReplacedRows() {
        Place place = Place.in(REDIS);
        place.put("t:0", "80");
        place.put("t:1", "80");
        // The repeats are in the first batch and in a later one.
        String lines = IntStream.concat(IntStream.of(5), IntStream.concat(IntStream.range(0, 300), IntStream.of(1, 7)))
                .mapToObj(i -> "{\"$key\":" + i + "}\n")
                .collect(joining());

        Run.piping(lines, "import", place, "t", "--check").ends(0, "Checked 303 rows, 3 left out");
        Run.piping(lines, "import", place, "t")
                .ends(0, "300 rows written (2 replaced stored rows), 3 left out because a later line repeats the key");
    }

    @Test
    void aNewDirectoryIsCreatedOnlyForRowsThatAreWritten() {
        Path parent = directory.resolve("new");
        Place to = Place.in(parent.resolve("drip"));
        Place from = Place.in(REDIS);

        Run.piping("{\"id\":\"x\"}", "import", to, "user", schema).ends(3);
        Run.piping("", "import", to, "note").ends(1);
        Run.piping(FIRST, "import", to.with("unknown=1"), "note", schema).ends(2, "Unknown option");
        Run.piping(FIRST, "import", to, "note", schema, "--check").succeeds();
        Run.tsubu("copy", from, to, "note").ends(1);
        Run.piping("[", "copy", from, to, "note", "--keys", "-").ends(3);
        assertThat(parent).doesNotExist();

        Run.piping(FIRST, "import", to, "note", schema).succeeds();
        assertThat(Run.tsubu("export", to, "note", schema).lines()).containsExactly(FIRST);
    }

    @Test
    void anEnumConstantThatPerlWouldReadAsANumberIsRefused() {
        Place place = Place.in(MEMCACHED).with("format=data-model-pure");

        Run.piping("{\"id\":\"a\",\"code\":\"BOND\"}", "import", place, "agent", schema)
                .ends(3, "line 1", "Nothing was written");

        assertThat(place.get("agent:a")).isNull();
        Run.piping("{\"id\":\"a\",\"code\":\"M\"}", "import", place, "agent", schema)
                .succeeds();
    }

    @Test
    void allBadLinesAreCountedAndTheFirstAreShown() {
        Run run = Run.piping("{\"a\":1}\n".repeat(30), "import", Place.in(REDIS), "user");

        run.ends(3, "line 20: the row has no \"$key\"", "add --schema", "30 lines are bad");
        assertThat(run.err()).doesNotContain("line 21");
    }

    @Test
    void rowsPastALimitAreRefusedBeforeAnyIsWritten() {
        Place place = Place.in(MEMCACHED).with("maxRowBytes=100");
        String lines =
                "{\"$key\":\"ok\"}\n{\"$key\":\"big\",\"a\":\"" + "x".repeat(200) + "\"}\n{\"$key\":\"deep\",\"a\":"
                        + "[".repeat(64) + "]".repeat(64) + "}\n{\"$key\":\"" + "k".repeat(5000) + "\"}";

        Run.piping(lines, "import", place, "t")
                .ends(3, "line 2: the row has 205 bytes", "line 3: values are nested deeper", "line 4: A key of table");

        assertThat(place.get("t:ok")).isNull();
    }

    @Test
    void checkWritesNothing() {
        Place place = Place.in(REDIS);

        Run.piping("{\"id\":1,\"email\":\"a\"}", "import", place, "user", schema, "--check")
                .ends(0, "Checked 1 row");

        assertThat(place.contents()).isEmpty();
    }

    @Test
    void aStoreThatFillsUpHalfWayIsToldWithTheLinesThatWereWritten() {
        try (TestServer small = TestServer.redis("--maxmemory", "4mb")) {
            Place place = Place.in(small);
            String lines = IntStream.rangeClosed(1, 4000)
                    .mapToObj(i -> "{\"$key\":" + i + ",\"a\":\"" + "x".repeat(2000) + "\"}\n")
                    .collect(joining());

            Run run = Run.piping(lines, "import", place, "t").ends(4, "safe to import the whole file again");

            Matcher told = Pattern.compile("Stopped in lines (\\d+) to (\\d+)\\..*: ([\\d,]+) rows written")
                    .matcher(run.err());
            assertThat(told.find()).as(run.err()).isTrue();
            List<Integer> stored = place.contents().keySet().stream()
                    .map(key -> Integer.valueOf(key.substring(2)))
                    .toList();
            assertThat(stored)
                    .hasSize(Integer.parseInt(told.group(3).replace(",", "")))
                    .containsAll(IntStream.range(1, Integer.parseInt(told.group(1)))
                            .boxed()
                            .toList())
                    .allMatch(line -> line <= Integer.parseInt(told.group(2)));
        }
    }
}
