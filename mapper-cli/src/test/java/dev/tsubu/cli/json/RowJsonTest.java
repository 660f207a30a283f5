package dev.tsubu.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.cli.Models;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.internal.lock.LockFile;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

class RowJsonTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c0 | null
            c3 | true
            d38000000000000000 | -9223372036854775808
            cfffffffffffffffff | 18446744073709551615
            cd0001 | {"$msgpack":"cd0001"}
            cb3ff0000000000000 | 1.0
            cb8000000000000000 | -0.0
            cb7ff8000000000000 | {"$float64":"NaN"}
            cbfff0000000000000 | {"$float64":"-Infinity"}
            cb7ff8000000000001 | {"$msgpack":"cb7ff8000000000001"}
            ca3dcccccd | {"$float32":0.1}
            ca80000000 | {"$float32":-0.0}
            a3e7b292 | "粒"
            a1ff | {"$msgpack":"a1ff"}
            c4020001 | {"$bin":"AAE="}
            d6ff00000001 | {"$time":"1970-01-01T00:00:01Z"}
            d40507 | {"$msgpack":"d40507"}
            820102a13103 | {"#1":2,"1":3}
            82a2233101a42462696e02 | {"#:#1":1,"#:$bin":2}
            81c301 | {"$map":[[true,1]]}
            8201020103 | {"$map":[[1,2],[1,3]]}
            dc000101 | {"$msgpack":"dc000101"}
            """)
    void eachKindOfValueHasOneSpelling(String hex, String json) {
        RawValue value = RawValue.of(HexFormat.of().parseHex(hex));

        assertThat(JsonWriter.line(UntypedJson.toJson(value))).isEqualTo(json);
        assertThat(UntypedJson.toValue(JsonReader.parse(json)).bytes()).isEqualTo(value.bytes());
    }

    @Test
    void randomRowsComeBackByteForByteUnderAnySchema() throws IOException {
        Random random = new Random(9);
        List<ModelDescriptor> models =
                new ArrayList<>(LockFile.read(Models.lock(directory)).models().values());
        models.add(null);
        for (int i = 0; i < 3000; i++) {
            ModelDescriptor model = models.get(i % models.size());
            MessageBufferPacker out = MessagePack.newDefaultBufferPacker();
            packMap(random, out, 3);
            byte[] bytes = out.toByteArray();
            if (i % 5 == 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            KeyedRow row = new KeyedRow(List.of("7"), bytes, RawRow.UNKNOWN);

            String line = JsonWriter.line(new RowRenderer(model).render(row));

            KeyedRow again = new RowParser(model).parse(JsonReader.parse(line));
            assertThat(again.value()).as(line).isEqualTo(bytes);
            assertThat(again.key()).as(line).isEqualTo(row.key());
        }
    }

    private static void packMap(Random random, MessageBufferPacker out, int depth) throws IOException {
        List<String> names = List.of("email", "title", "body", "id", "$key", "#1", "#:a", "$version", "parts", "");
        int size = random.nextInt(5);
        out.packMapHeader(size);
        for (int i = 0; i < size; i++) {
            switch (random.nextInt(10)) {
                case 0 -> pack(random, out, depth - 1);
                case 1, 2, 3, 4 -> out.packString(names.get(random.nextInt(names.size())));
                default -> out.packInt(random.nextInt(-1, 5));
            }
            pack(random, out, depth - 1);
        }
    }

    private static void pack(Random random, MessageBufferPacker out, int depth) throws IOException {
        byte[] bytes = new byte[random.nextInt(18)];
        random.nextBytes(bytes);
        switch (random.nextInt(depth > 0 ? 12 : 10)) {
            case 0 -> out.packNil();
            case 1 -> out.packBoolean(random.nextBoolean());
            case 2 -> out.packLong(random.nextLong() >> random.nextInt(64));
            case 3 -> out.packBigInteger(new BigInteger(64, random));
            case 4 -> out.packFloat(Float.intBitsToFloat(random.nextInt()));
            case 5 -> out.packDouble(Double.longBitsToDouble(random.nextLong()));
            case 6 -> out.packString(new String(bytes, UTF_8) + "😀\n\"");
            case 7 -> out.packBinaryHeader(bytes.length).addPayload(bytes);
            case 8 -> out.packTimestamp(random.nextLong() >> random.nextInt(10, 64), random.nextInt(1_000_000_000));
            case 9 ->
                out.packExtensionTypeHeader((byte) random.nextInt(), bytes.length)
                        .addPayload(bytes);
            case 10 -> packMap(random, out, depth);
            default -> {
                out.packArrayHeader(2);
                pack(random, out, depth - 1);
                pack(random, out, depth - 1);
            }
        }
    }
}
