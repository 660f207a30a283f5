package dev.tsubu.it.perl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.it.CompiledModels;
import dev.tsubu.it.CompiledModels.Compiled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedRowsTest {
    // Perl stored 0.1 + 0.2 as 0.3, the text 007 as 7, and the bytes of 0042 as 42.
    private static final List<String> LOSSY = List.of("doubles/pure", "numeric-text/pure", "binary/pure");

    @AutoClose
    private static RawMemcached memcached;

    @AutoClose
    private static CompiledModels compiled;

    static List<RecordedRow> all() throws IOException {
        List<RecordedRow> rows = RecordedRow.readAll();
        assertThat(rows).hasSize(57);
        return rows;
    }

    static List<RecordedRow> pureAndPlain() throws IOException {
        List<RecordedRow> rows = all().stream()
                .filter(row -> row.packer().equals("pure") && row.flags() == 0)
                .toList();
        assertThat(rows).hasSize(25);
        return rows;
    }

    @BeforeAll
    static void start(@TempDir Path classes) throws IOException {
        compiled = new CompiledModels(all().stream().map(RecordedRow::source).toList(), classes);
        memcached = new RawMemcached();
    }

    @BeforeEach
    void clear() throws Exception {
        memcached.clear();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("all")
    void bothFormatsReadWhatPerlReadsAndAnIdleUpdateKeepsIt(RecordedRow row) throws Exception {
        Compiled model = compiled.in(row.source()).get(0);
        for (String format : List.of("data-model", "data-model-pure")) {
            memcached.set(row.storeKey(), row.flags(), RawMemcached.bytes(row.valueHex()));
            try (Mapper mapper = memcached.open(format, row.namespace())) {
                Table<Object, Object> table = model.open(mapper);

                assertSameRow(table.get(row.key(model)).orElseThrow(), row.asPerlReadsIt(model));
                // A colon in a key's first part is read, but not written.
                if (format.endsWith("pure") == row.packer().equals("pure")
                        && !row.name().contains("colon-in-first")) {
                    table.update(row.key(model), same -> same);
                    assertSameRow(table.get(row.key(model)).orElseThrow(), row.asPerlReadsIt(model));
                }
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pureAndPlain")
    void thePureFormatWritesPerlsBytesUnlessTheyLoseSomething(RecordedRow row) throws Exception {
        Compiled model = compiled.in(row.source()).get(0);
        try (Mapper mapper = memcached.open("data-model-pure", row.namespace())) {
            Table<Object, Object> table = model.open(mapper);

            table.put(row.given(model));

            assertSameRow(table.get(row.key(model)).orElseThrow(), row.given(model));
            if (!LOSSY.contains(row.name())) {
                memcached.assertHolds(row.storeKey(), row.valueHex());
            }
        }
    }

    // AssertJ's own tolerance for doubles would hide the digits that Perl loses.
    private static void assertSameRow(Object actual, Object expected) {
        assertThat(actual)
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(expected);
    }
}
