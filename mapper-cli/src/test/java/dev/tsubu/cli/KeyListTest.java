package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyListTest extends WithStores {
    private static final String LONG = "粒".repeat(100);

    @ParameterizedTest
    @ValueSource(strings = {"export", "size"})
    void memcachedNeedsAList(String command) {
        Run.tsubu(command, Place.in(MEMCACHED), "note").ends(2, "memcached cannot list", "--keys FILE");
    }

    @Test
    void anEmptyListIsBlamedAndNotTheModel() throws IOException {
        Place place = Place.in(REDIS);
        place.put("note:a", "80");
        Path blank = file("\uFEFF \r\n");

        Run.piping("", "size", place, "note", "--keys", "-").ends(1, "lists no key");
        Run.tsubu("export", place, "note", "--keys", blank).ends(1, blank + " lists no key");
        Run.tsubu("copy", place, Place.in(REDIS), "note", "--keys", blank).ends(1, "lists no key");
        Run.tsubu("export", place, "note", "--keys", file("key=other:a exp=-1 la=1\nEND"))
                .ends(1, "Are the model and the namespace right?");
    }

    @Test
    void aKeyThatOnlyLooksLikeThatOfARowIsNoSuccess() throws IOException {
        Place place = Place.in(MEMCACHED);
        place.application(mapper -> Models_NoteTable.open(mapper).put(new Models.Note("caf\u00e9 noir", null)));

        for (String key : List.of("cafe\u0301 noir", "caf\u00e9\u00a0noir")) {
            Run.tsubu("export", place, "note", "--keys", file(key)).ends(5, "a key that looks the same");
        }
        Run.tsubu("export", place, "line", "--keys", file("a,green,1"), schema).ends(3, "RED", "GREEN", "'green'");
    }

    @Test
    void aDumpThatIsCutShortIsRefused() throws IOException {
        Run.tsubu("export", Place.in(MEMCACHED), "note", "--keys", file("key=note:a exp=-1 la=1\nkey=no"))
                .ends(3, "without its last line END");
    }

    @Test
    void keysAreTakenAsPeopleSaveThem() throws IOException {
        Place place = Place.in(MEMCACHED);
        List<String> titles = List.of("a b:c", LONG, " padded ", "[x]", "unlisted");
        place.application(
                mapper -> titles.forEach(title -> Models_NoteTable.open(mapper).put(new Models.Note(title, null))));
        Path keys = file("\uFEFFa b:c \r\n\r\n" + LONG + "\r\n[\" padded \"]\r\n[\"[x]\"]\r\nevicted");

        Run run =
                Run.tsubu("export", place, "note", "--keys", keys, schema).ends(0, "No row for 1 key", "note:evicted");

        assertThat(run.lines())
                .isEqualTo(titles.stream()
                        .limit(4)
                        .map(title -> "{\"title\":\"" + title + "\",\"body\":null}")
                        .toList());
    }

    @Test
    void theCompositeKeysOfAStoreThatScansHaveTabs() throws IOException {
        Place place = Place.in(REDIS);
        place.put("line:o:1:2", new byte[] {(byte) 0x80}, put -> put.expiringIn(Duration.ofHours(1)));
        place.put("line:o:1:3", "80");

        assertThat(Run.piping("o\tRED\t2", "export", place, "line", "--keys", "-", schema)
                        .succeeds()
                        .lines())
                .singleElement()
                .asString()
                .startsWith("{\"order\":\"o\",\"colour\":\"RED\",\"number\":2,\"$expires\":\"20");
        Run.tsubu("export", place, "line", "--keys", file("\no:1:2"), schema).ends(3, "line 2", "3 parts", "tab");
    }

    @Test
    void rowsFromMemcachedKeepTheirExpiryWithAPlainList() throws IOException {
        Place from = Place.in(MEMCACHED);
        Place to = Place.in(REDIS);
        from.put("t:brief", new byte[] {(byte) 0x80}, put -> put.expiringIn(Duration.ofMinutes(10)));
        from.put("t:lasting", "80");
        Path keys = file("brief\nlasting");

        Run.tsubu("copy", from, to, "t", "--keys", keys).succeeds();

        assertThat(to.lifetimes()).containsEntry("t:lasting", Duration.ZERO);
        assertThat(to.lifetimes().get("t:brief").toMinutes()).isBetween(7L, 10L);
        assertThat(Run.tsubu("export", from, "t", "--keys", keys).succeeds().out())
                .matches("\\{.\\$key.:.brief.,.\\$expires.:.20.*\n\\{.\\$key.:.lasting.}\n");
    }

    @Test
    void aCopyThatCannotLearnTheExpiryNeedsTheModels() throws IOException {
        try (TestServer proxy = TestServer.twemproxy(MEMCACHED)) {
            Place from = Place.in(proxy);
            Place to = Place.in(REDIS);
            from.application(mapper -> Models_LoginTable.open(mapper).put(new Models.Login(LONG, 1)));

            Run.tsubu("copy", from, to, "login", "--keys", file(LONG)).ends(3, "--schema", "Nothing was written");
            assertThat(to.contents()).isEmpty();
            Run.tsubu("copy", from, to, "login", "--keys", file(LONG), schema)
                    .ends(0, "does not tell when a row expires");

            assertThat(to.lifetimes().get("login:" + LONG).toMinutes()).isBetween(27L, 30L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aColumnOfASpreadsheetIsRead(String charset) throws IOException {
        Place place = Place.in(MEMCACHED);
        List<String> titles = List.of("粒", "b,c", "d,e", "5\" disk", "6\" disk", " [x] ");
        place.application(
                mapper -> titles.forEach(title -> Models_NoteTable.open(mapper).put(new Models.Note(title, null))));
        String text = "\uFEFF粒\r\n\"b,c\"\r\nd,e\r\n\"\"\r\n\"5\"\" disk\"\t\r\n6\" disk\r\n\" [x] \"\r\n粒\r\n";
        Path keys = Files.write(directory.resolve("keys.csv"), text.getBytes(Charset.forName(charset)));

        assertThat(Run.tsubu("export", place, "note", "--keys", keys).succeeds().err())
                .startsWith("Exported 6 rows." + System.lineSeparator());
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t", ",", ";"})
    void theColumnsOfASpreadsheetAreThePartsOfAKey(String separator) throws IOException {
        Place place = Place.in(REDIS);
        place.put("line:a,b;c:1:2", "80");
        place.put("line:d:1:3", "80");
        Path keys = file("Order|Colour|Number|\n\"a,b;c\"|RED|2|\n|||\nd|RED|3.0|\n".replace("|", separator));

        assertThat(Run.tsubu("export", place, "line", "--keys", keys, schema)
                        .succeeds()
                        .lines())
                .hasSize(2);
    }

    @Test
    void aHeadingSaysWhichColumnsHoldTheKey() throws IOException {
        Place place = Place.in(REDIS);
        place.put("line:a:1:1001", "80");
        place.put("note:b,c", "80");

        Run.tsubu(
                        "export",
                        place,
                        "line",
                        "--keys",
                        file("sep=;\nremark;number;colour;order\n;1.001E+03;RED;a"),
                        schema)
                .ends(0, "Exported 1 row");
        Run.tsubu("export", place, "note", "--keys", file("body\ttitle\n\tb,c"), schema)
                .ends(0, "Exported 1 row");
        Run.tsubu("export", place, "note", "--keys", file("title,body\n\"b,c\",x"), schema)
                .ends(0, "Exported 1 row");
        Run.tsubu("export", place, "note", "--keys", file("title,body\nb,c,x"), schema)
                .ends(3, "line 2: it has 3 cells");
    }

    @Test
    void aListThatCannotBeReadSaysWhy() throws IOException {
        Place place = Place.in(REDIS);

        Run.tsubu("export", place, "note", "--keys", file("a\n\"b,c\",d")).ends(3, "line 2: a quote does not enclose");
        Run.tsubu("export", place, "user", "--keys", file("1,234"), schema).ends(3, "line 1", "not '1,234'");
        Run.tsubu("export", place, "user", "--keys", file("1.23457E+11"), schema)
                .ends(3, "line 1", "a whole number");
        Run.tsubu("export", place, "note", "--keys", file("PK\3\4")).ends(3, "looks like a spreadsheet", "CSV");
    }

    @Test
    void memcachedsOwnDumpGivesKeysAndExpiry() throws Exception {
        try (TestServer own = TestServer.memcached("-o", "no_lru_maintainer")) {
            Place from = Place.in(own);
            Place to = Place.in(REDIS);
            from.put("note:a+%20b", new byte[] {(byte) 0x80}, put -> put.expiringIn(Duration.ofMinutes(10)));
            from.application(mapper -> {
                Models_NoteTable.open(mapper).put(new Models.Note(LONG, "holds its key"));
                Models_LoginTable.open(mapper).put(new Models.Login(LONG, 1));
            });
            Path dump = file(dumpOf(own));

            Run.tsubu("copy", from, to, "note", "--keys", dump, schema).succeeds();
            Run.tsubu("export", from, "login", "--keys", dump, schema).ends(5, "only a hash of this long key");

            assertThat(to.lifetimes()).hasSize(2).containsEntry("note:" + LONG, Duration.ZERO);
            assertThat(to.lifetimes().get("note:a+%20b").toMinutes()).isBetween(7L, 10L);
        }
    }
}
