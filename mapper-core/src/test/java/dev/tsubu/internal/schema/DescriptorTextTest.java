package dev.tsubu.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.EnumDescriptor.Constant;
import dev.tsubu.internal.schema.StoredKey.Name;
import dev.tsubu.internal.schema.StoredType.EnumRef;
import dev.tsubu.internal.schema.StoredType.ListOf;
import dev.tsubu.internal.schema.StoredType.MapOf;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StoredType.SetOf;
import dev.tsubu.internal.schema.StoredType.StructRef;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorTextTest {
    private static final StructRef LINE = new StructRef("Line");
    private static final ModelDescriptor ORDER = new ModelDescriptor(
            "shop.order",
            true,
            true,
            Duration.ofMinutes(30),
            new StoredKey.Id(3),
            new StructDescriptor(
                    true,
                    false,
                    List.of(
                            new ColumnDescriptor(
                                    "shop", new Name("shop"), Scalar.STRING, true, Nullness.REQUIRED, null),
                            new ColumnDescriptor(
                                    "number", new Name("number"), Scalar.LONG, true, Nullness.PRIMITIVE, null),
                            new ColumnDescriptor(
                                    "email",
                                    new StoredKey.Id(1),
                                    Scalar.STRING,
                                    false,
                                    Nullness.REQUIRED,
                                    "a \"b\"\n\\"),
                            nullable("合計 額", new Name("合計 額"), Scalar.BIG_DECIMAL),
                            nullable("lines", new StoredKey.Id(2), new ListOf(LINE, true)),
                            nullable(
                                    "flags",
                                    new Name("f"),
                                    new MapOf(new EnumRef("State"), new SetOf(Scalar.LOCAL_DATE_TIME, false), true)),
                            nullable("until", new StoredKey.Id(3), Scalar.INSTANT)),
                    List.of(new StoredKey.Id(6), new Name("note"))),
            List.of(
                    new IndexDescriptor(List.of(ColumnPath.of(new StoredKey.Id(1))), true, true, null, null),
                    new IndexDescriptor(
                            List.of(ColumnPath.of(new Name("合計 額"))),
                            false,
                            false,
                            ColumnPath.of(new StoredKey.Id(3)),
                            null)),
            Map.of(
                    "Line",
                    new StructDescriptor(
                            true,
                            false,
                            List.of(new ColumnDescriptor(
                                    "parts",
                                    new StoredKey.Id(1),
                                    new ListOf(LINE, false),
                                    false,
                                    Nullness.REQUIRED,
                                    null)),
                            List.of(new StoredKey.Id(2)))),
            Map.of(
                    "State",
                    new EnumDescriptor(
                            List.of(
                                    new Constant("OPEN", new StoredKey.Id(1), false),
                                    new Constant("PAID", new Name("paid"), false),
                                    new Constant("OTHER", new Name("OTHER"), true)),
                            List.of(new StoredKey.Id(2)))),
            Map.of());

    @Test
    void printsTheGoldenText() throws IOException {
        assertThat(DescriptorText.print(ORDER)).isEqualTo(golden());
    }

    @Test
    void parsesTheGoldenText() throws IOException {
        assertThat(DescriptorText.parse(golden())).isEqualTo(ORDER);
    }

    @Test
    void scalarTypesKeepTheirReleasedNames() {
        assertThat(String.join(
                        " ",
                        Arrays.stream(Scalar.values())
                                .map(DescriptorPrinter::type)
                                .toList()))
                .isEqualTo("boolean byte short int long float double char string bytes uuid instant big-decimal"
                        + " big-integer duration local-date local-time local-date-time offset-date-time"
                        + " zoned-date-time uri year year-month month-day offset-time period zone-id zone-offset"
                        + " currency locale date");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "as",
                "key",
                "order-by",
                "#1",
                "1",
                "\"",
                "\\u0041",
                "a\r\nmodel b",
                "\ud800",
                "🍣",
                "a<b?>,"
            })
    void usersTextStaysText(String text) {
        Name key = new Name(text);
        ColumnDescriptor column = new ColumnDescriptor(text, key, new EnumRef(text), true, Nullness.REQUIRED, text);
        ModelDescriptor model = new ModelDescriptor(
                text,
                false,
                false,
                null,
                key,
                new StructDescriptor(false, false, List.of(column), List.of(key)),
                List.of(
                        new IndexDescriptor(
                                List.of(ColumnPath.of(key), ColumnPath.of(key)),
                                false,
                                false,
                                ColumnPath.of(key),
                                text),
                        new IndexDescriptor(List.of(), false, false, null, text)),
                Map.of(),
                Map.of(text, new EnumDescriptor(List.of(new Constant("A", key, false)), List.of())),
                Map.of());

        byte[] saved = DescriptorText.print(model).getBytes(UTF_8);

        assertThat(DescriptorText.parse(new String(saved, UTF_8))).isEqualTo(model);
    }

    @Test
    void aLaterFormatAsksForAnUpgrade() {
        assertThatThrownBy(() -> DescriptorText.parse("tsubu-schema 12\nmodel m\n"))
                .hasMessage("line 1: format 12 is from a later release of Tsubu; upgrade tsubu-mapper-core");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            column a integer nullable           | "integer" is not a type
            column a int                        | expected 'nullable', 'primitive' or 'required', found the end of the line
            column a int nullable extra         | expected the end of the line, found "extra"
            column a list<int nullable          | expected '>', found "nullable"
            column a #x int nullable            | 'x' is not an id
            column a #1 int nullable            | #1 is already in use on an earlier line
            column "a int nullable              | a quote is not closed
            column "\\u12" int nullable         | \\u must be followed by four hex digits
            column a enum Color nullable        | the model has no enum Color
            column a sealed Payment nullable    | the model has no sealed type Payment
            index #1 order-by #2                | the model has no column #2
            index #1, #1/#3                     | the model has no column #1/#3
            ttl 30m                             | the ttl is not an ISO-8601 duration such as PT30M
            """)
    void namesTheLineOfAMistake(String line, String problem) {
        assertThatThrownBy(
                        () -> DescriptorText.parse("tsubu-schema 1\nmodel m\ncolumn id #1 int primitive key\n" + line))
                .hasMessage("line 4: " + problem);
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> DescriptorText.parse("tsubu-schema 1\nmodel m\ncolumn a " + "list<".repeat(100_000)))
                .hasMessage("line 3: a type is nested more than 256 deep");
    }

    private static ColumnDescriptor nullable(String name, StoredKey key, StoredType type) {
        return new ColumnDescriptor(name, key, type, false, Nullness.NULLABLE, null);
    }

    private static String golden() throws IOException {
        try (InputStream in = DescriptorTextTest.class.getResourceAsStream("format-1.descriptor")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
