package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.every;
import static dev.tsubu.it.codec.Rows.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tsubu.CorruptRowException;
import dev.tsubu.it.codec.Models.Every;
import dev.tsubu.spi.RowReader;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every encoding in kawanet's msgpack-test-suite, whose JSON file {@code -Dtsubu.msgpackSuite} names. */
class MsgpackSuiteTest {
    private record Case(JsonNode value, String hex) {}

    private final List<Case> cases = new ArrayList<>();

    @BeforeEach
    void read() throws IOException {
        String file = System.getProperty("tsubu.msgpackSuite");
        assumeTrue(file != null, "set -Dtsubu.msgpackSuite to the path of msgpack-test-suite.json");
        for (JsonNode group : new ObjectMapper().readTree(Path.of(file).toFile())) {
            for (JsonNode value : group) {
                value.get("msgpack")
                        .forEach(encoding ->
                                cases.add(new Case(value, encoding.asText().replace("-", ""))));
            }
        }
        assertThat(cases).hasSizeGreaterThanOrEqualTo(233);
    }

    @Test
    void skipsEveryEncodingAsAnUnknownColumn() {
        assertThat(cases)
                .allSatisfy(one -> assertThat(decode("82 7f" + one.hex() + "04 07"))
                        .isEqualTo(every().number(7).build()));
    }

    @Test
    void readsEveryEncodingOfASupportedType() {
        assertThat(cases).filteredOn(one -> !one.value().has("ext")).allSatisfy(MsgpackSuiteTest::assertReads);
    }

    private static void assertReads(Case one) {
        JsonNode value = one.value();
        Function<String, Every> asColumn = id -> decode("81" + id + one.hex());
        if (value.has("nil")) {
            assertThat(asColumn.apply("09").text()).isNull();
        } else if (value.has("bool")) {
            assertThat(asColumn.apply("01").flag()).isEqualTo(value.get("bool").asBoolean());
        } else if (value.has("binary")) {
            assertThat(asColumn.apply("0a").bytes())
                    .isEqualTo(hex(value.get("binary").asText().replace("-", "")));
        } else if (value.has("string")) {
            assertThat(asColumn.apply("09").text())
                    .isEqualTo(value.get("string").asText());
        } else if (value.has("timestamp")) {
            JsonNode time = value.get("timestamp");
            assertThat(asColumn.apply("0c").time())
                    .isEqualTo(Instant.ofEpochSecond(
                            time.get(0).asLong(), time.get(1).asLong()));
        } else if (value.has("array") || value.has("map")) {
            RowReader in = new RowReader(hex(one.hex()));
            assertReads(in, value.get(value.has("map") ? "map" : "array"));
            in.expectEnd();
        } else if (one.hex().matches("c[ab].*")) {
            assertThat(asColumn.apply("07").precise())
                    .isEqualTo(value.get("number").asDouble());
        } else {
            BigInteger integer = new BigInteger(
                    value.get(value.has("bignum") ? "bignum" : "number").asText());
            if (integer.bitLength() < Long.SIZE) {
                assertThat(asColumn.apply("05").large()).isEqualTo(integer.longValue());
            } else {
                assertThatThrownBy(() -> asColumn.apply("05")).isInstanceOf(CorruptRowException.class);
            }
        }
    }

    private static void assertReads(RowReader in, JsonNode expected) {
        if (expected.isArray()) {
            assertThat(in.readArrayHeader()).isEqualTo(expected.size());
            expected.forEach(element -> assertReads(in, element));
        } else if (expected.isObject()) {
            assertThat(in.readMapHeader()).isEqualTo(expected.size());
            expected.forEach(unused -> assertReads(in, expected.required(in.readString())));
        } else {
            assertThat(expected.isTextual() ? in.readString() : Long.toString(in.readLong()))
                    .isEqualTo(expected.asText());
        }
    }
}
