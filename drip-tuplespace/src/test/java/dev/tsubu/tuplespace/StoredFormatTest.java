package dev.tsubu.tuplespace;

import static dev.tsubu.tuplespace.Template.ANY;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.msgpack.core.MessagePack;

/** Guards the format that docs/tuple-space.md describes. Stored spaces depend on it, so these bytes never change. */
class StoredFormatTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final String FIELDS =
            "dd00000007" + "db00000003e7b292" + "d3fffffffffffffffe" + "c0c2c3" + "cb3ff8000000000000" + "c60000000141";
    private static final byte[] GOLDEN = HEX.parseHex("9401" + "d30000000000000009" + "d30000000000000000" + FIELDS);
    private static final Object[] TUPLE = {"粒", -2L, null, false, true, 1.5, new byte[] {'A'}};
    private static final Template ALL = Template.of(ANY, ANY, ANY, ANY, ANY, ANY, ANY);

    private Drip drip;

    @BeforeEach
    void open(@TempDir Path directory) {
        drip = Drip.open("drip:" + directory + "?sync=os");
    }

    @AfterEach
    void close() {
        drip.close();
    }

    @Test
    void aTupleIsWrittenLeasedAndCompletedUnderOneTag() {
        TupleSpace space = TupleSpace.open(drip, "my jobs");
        space.write(TUPLE);
        space.take(ALL, Duration.ofMinutes(1), ZERO).orElseThrow().complete();

        List<Entry> entries = drip.head(9);
        String tag = entries.get(0).tags().get(0);
        assertThat(tag).matches("tsubu\\.tuple my\\+jobs [0-9a-f-]{36}");
        assertThat(entries).hasSize(3).allMatch(entry -> entry.tags().equals(List.of(tag, "tsubu.space my+jobs")));
        assertThat(HEX.formatHex(entries.get(0).value())).matches("9401d3.{16}d30000000000000000" + FIELDS);
        assertThat(HEX.formatHex(entries.get(1).value())).matches("9401d3.{16}d30000000003938700" + FIELDS);
        assertThat(entries.get(2).value()).isEmpty();
    }

    @Test
    void goldenEntryReadsAsItsTuple() {
        drip.write(GOLDEN, "tsubu.tuple s 1", "tsubu.space s");

        assertThat(TupleSpace.open(drip, "s").read(ALL, ZERO).orElseThrow()).containsExactly(TUPLE);
    }

    @Test
    void anotherLibraryReadsTheValueAsMessagePack() throws IOException {
        byte[] value = new TupleState(9, 5, Arrays.asList(TUPLE)).encode();

        assertThat(MessagePack.newDefaultUnpacker(value).unpackValue().toJson())
                .isEqualTo("[1,9,5,[\"粒\",-2,null,false,true,1.5,\"A\"]]");
    }

    @Test
    void valueCutShortOrWithBytesAfterItIsNoTuple() {
        for (int length = 0; length <= GOLDEN.length + 1; length++) {
            assertThat(TupleState.decode(Arrays.copyOf(GOLDEN, length)) != null).isEqualTo(length == GOLDEN.length);
        }
    }

    @Test
    void declaredLengthIsCheckedBeforeItIsAllocated() {
        String head = "9401d30000000000000009d30000000000000000";

        assertThat(TupleState.decode(HEX.parseHex(head + "dd7fffffff"))).isNull();
        assertThat(TupleState.decode(HEX.parseHex(head + "dd00000001c67fffffff")))
                .isNull();
    }

    @Test
    void laterVersionIsReportedAndNotSkipped() {
        byte[] later = GOLDEN.clone();
        later[1] = 2;
        long key = drip.write(later, "tsubu.tuple s 1", "tsubu.space s");

        assertThatThrownBy(() -> TupleSpace.open(drip, "s"))
                .isInstanceOf(DripException.class)
                .hasMessageContaining("Entry " + key);
    }
}
