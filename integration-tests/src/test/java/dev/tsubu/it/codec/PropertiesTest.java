package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.EVERY;
import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.every;
import static dev.tsubu.it.codec.Rows.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Schema;
import dev.tsubu.it.codec.Models.Every;
import dev.tsubu.it.codec.Models.Fixed;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds for random rows. A failure names the seed that made its row. */
class PropertiesTest {
    private static final Schema<Long, Fixed> FIXED = Models_FixedTable.SCHEMA;

    @Test
    void bytesEqualThoseOfMsgpackCoreAndDecodeToTheRow() {
        for (int seed = 0; seed < 1000; seed++) {
            Every every = new RandomRows(seed).record(Every.class);
            byte[] expected = Reference.pack(every);
            assertThat(EVERY.encode(every)).as("seed %d", seed).isEqualTo(expected);
            // Packing again compares arrays by content and collections by order, which equals does not.
            Every decoded = EVERY.decode(every.id(), expected);
            assertThat(Reference.pack(decoded)).as("seed %d", seed).isEqualTo(expected);
            assertThat(decoded.id()).isEqualTo(every.id());
        }
    }

    @Test
    void exactlySizedRowsEqualThoseOfMsgpackCore() {
        for (int seed = 0; seed < 5000; seed++) {
            Fixed row = new RandomRows(seed).record(Fixed.class);
            assertThat(FIXED.encode(row)).as("seed %d", seed).isEqualTo(Reference.pack(row));
            assertThat(FIXED.decode(Reference.pack(row))).as("seed %d", seed).isEqualTo(row);
        }
    }

    @Test
    void textOfAnyLengthAndScriptEqualsThatOfMsgpackCore() {
        RandomRows random = new RandomRows(1);
        Stream<String> around64k = Stream.of("a", "é", "粒", "🍺")
                .flatMap(c ->
                        IntStream.of(-1, 0, 1).mapToObj(more -> c.repeat(65_535 / c.getBytes(UTF_8).length + more)));
        Stream.concat(around64k, Stream.generate(random::text).limit(20_000)).forEach(text -> {
            byte[] expected = Reference.pack(Map.of(9, text));
            assertThat(EVERY.encode(every().text(text).build())).isEqualTo(expected);
            assertThat(EVERY.decode(0, expected).text()).isEqualTo(text);
        });
    }

    @Test
    void acceptsAsTextExactlyWhatTheJdkTakesForUtf8() {
        Random random = new Random(2);
        byte[] edges = hex("00 41 7f 80 8f 90 9f a0 bd bf c0 c1 c2 df e0 e1 ec ed ee ef f0 f1 f4 f5 ff");
        for (int i = 0; i < 30_000; i++) {
            byte[] text = new byte[1 + random.nextInt(4)];
            for (int at = 0; at < text.length; at++) {
                text[at] =
                        edges[at == 0 || random.nextInt(4) == 0 ? random.nextInt(edges.length) : 3 + random.nextInt(7)];
            }
            byte[] padded = ByteBuffer.allocate(text.length + 20)
                    .position(random.nextInt(21))
                    .put(text)
                    .array();
            byte[] stored = random.nextBoolean() ? text : padded;
            String row = "81 09" + Integer.toHexString(0xa0 + stored.length)
                    + HexFormat.of().formatHex(stored);
            try {
                String expected =
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(stored)).toString();
                assertThat(decode(row).text()).as(row).isEqualTo(expected);
            } catch (CharacterCodingException malformed) {
                assertThrows(CorruptRowException.class, () -> decode(row), row);
            }
        }
    }

    @Test
    void byteThatIsNotAsciiIsNoticedAtEveryPlace() {
        for (String after : List.of("", "7f00".repeat(5))) {
            for (int length = 1; length <= 40; length++) {
                for (int at = 0; at < length; at++) {
                    String row = String.format("8%x 09 d9%02x", 1 + after.length() / 4, length) + "61".repeat(at) + "80"
                            + "61".repeat(length - at - 1) + after;
                    assertThrows(CorruptRowException.class, () -> decode(row), row);
                    assertThat(decode(row.replace("80", "61")).text()).isEqualTo("a".repeat(length));
                }
            }
        }
    }

    @Test
    void rowCutAtAnyByteOrFollowedByMoreIsCorrupt() {
        for (int seed = 0; seed < 8; seed++) {
            byte[] whole = EVERY.encode(new RandomRows(seed).record(Every.class));
            for (int length = 0; length <= whole.length + 2; length++) {
                byte[] other = Arrays.copyOf(whole, length);
                if (length != whole.length) {
                    assertThrows(
                            CorruptRowException.class,
                            () -> EVERY.decode(0, other),
                            "seed " + seed + ", length " + length);
                }
            }
        }
    }

    @Test
    void alteredRowIsCorruptOrARow() {
        int rows = 0;
        int corrupt = 0;
        for (int seed = 0; seed < 200; seed++) {
            byte[] whole = EVERY.encode(new RandomRows(seed).record(Every.class));
            Random random = new Random(seed);
            for (int i = 0; i < 100; i++) {
                byte[] altered = whole.clone();
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    altered[random.nextInt(altered.length)] = (byte) random.nextInt();
                }
                try {
                    // Whatever is read can be written again.
                    EVERY.encode(EVERY.decode(0, altered));
                    rows++;
                } catch (CorruptRowException e) {
                    // A cause would be an accident, such as an index out of bounds: this model runs no user's code.
                    assertThat(e).as("seed %d", seed).hasNoCause().hasMessageContaining("(at byte ");
                    corrupt++;
                }
            }
        }
        assertThat(List.of(rows, corrupt)).allMatch(count -> count > 500);
    }

    @Test
    void threadsThatEncodeAtOnceGetTheirOwnBytes() throws Exception {
        List<Callable<Boolean>> tasks = new ArrayList<>();
        for (int seed = 0; seed < 40; seed++) {
            Every row = new RandomRows(seed).record(Every.class);
            byte[] expected = Reference.pack(row);
            tasks.add(() -> IntStream.range(0, 1000).allMatch(i -> Arrays.equals(EVERY.encode(row), expected)));
        }
        ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
        try {
            for (Future<Boolean> same : threads.invokeAll(tasks)) {
                assertThat(same.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
