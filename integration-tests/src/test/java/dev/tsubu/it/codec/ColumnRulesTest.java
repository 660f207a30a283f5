package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.Schema;
import dev.tsubu.it.codec.Models.Account;
import dev.tsubu.it.codec.Models.Bean;
import dev.tsubu.it.codec.Models.Color;
import dev.tsubu.it.codec.Models.Defaulted;
import dev.tsubu.it.codec.Models.FileMeta;
import dev.tsubu.it.codec.Models.Fixed;
import dev.tsubu.it.codec.Models.Immutable;
import dev.tsubu.it.codec.Models.Money;
import dev.tsubu.it.codec.Models.Strict;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the annotations on a model mean for its codec. */
class ColumnRulesTest {
    private static final Schema<String, Strict> STRICT = Models_StrictTable.SCHEMA;
    private static final Schema<Integer, Defaulted> DEFAULTED = Models_DefaultedTable.SCHEMA;

    @Test
    void absentColumnReadsAsNullZeroOrFalse() {
        assertThat(Models_FixedTable.SCHEMA.decode(7L, hex("80")))
                .isEqualTo(new Fixed(7, false, (byte) 0, (short) 0, 0, 0, 0, null, null, null, null));
        assertThat(decode("80").optional()).isEmpty();
    }

    @Test
    void columnsMayComeInAnyOrderAmongUnknownOnes() {
        assertThat(Models_FileMetaTable.SCHEMA.decode("f", hex("86 04c3 a178 9101 d003 05 fe00 7f c0 02 01")))
                .isEqualTo(new FileMeta("f", 1, 5, true));
    }

    @Test
    void absentColumnReadsAsItsDefault() {
        Defaulted expected = new Defaulted(
                0,
                7,
                (byte) -1,
                Float.NaN,
                "\"\\u000a\n*/ $L é",
                '\'',
                hex("cafe"),
                Color.GREEN,
                new BigDecimal("1.10"),
                Optional.of(LocalDate.of(2024, 2, 29)),
                List.of(),
                new long[0][],
                Map.of(),
                new Money(250));

        assertThat(DEFAULTED.decode(0, hex("80")))
                .usingRecursiveComparison()
                .withEqualsForType(Float::equals, Float.class)
                .isEqualTo(expected);
        assertThat(Models_DefaultedTable.builder().build())
                .usingRecursiveComparison()
                .withEqualsForType(Float::equals, Float.class)
                .isEqualTo(expected);
    }

    @Test
    void nullAndZeroDoNotTurnIntoTheDefault() {
        Defaulted blank =
                new Defaulted(0, 0, (byte) 0, 0, null, 'x', null, null, null, Optional.empty(), null, null, null, null);

        assertThat(DEFAULTED.decode(0, DEFAULTED.encode(blank))).isEqualTo(blank);
    }

    @Test
    void mutableDefaultIsNotShared() {
        DEFAULTED.decode(0, hex("80")).bytes()[0] = 0;

        assertThat(DEFAULTED.decode(0, hex("80")).bytes()).isEqualTo(hex("cafe"));
    }

    @Test
    void unrecognisedConstantReadsAsTheUnknownValue() {
        assertThat(decode("81 1c 82 01 09 02 a158").byNumber())
                .containsExactly(entry(1, Color.UNKNOWN), entry(2, Color.UNKNOWN));
    }

    @Test
    void rowWithoutAVersionHasOneDerivedFromItsColumns() {
        Models_AccountTable.Key key = new Models_AccountTable.Key("t", (short) 2, new UUID(3, 4), Color.BLUE);

        assertThat(Models_AccountTable.SCHEMA.decode(key, hex("80")))
                .isEqualTo(new Account(2, "t", (short) 2, new UUID(3, 4), Color.BLUE, Optional.empty(), 0, null, null));
    }

    @Test
    void nullIsRefusedWhereAValueIsRequired() {
        Strict valid = new Strict("id", "name", List.of(), Arrays.asList((String) null), null, null);

        assertThat(STRICT.decode("id", STRICT.encode(valid))).isEqualTo(valid);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> STRICT.encode(
                        Models_StrictTable.builder(valid).name(null).build()))
                .withMessage("Cannot encode Strict.name: found null where a value is required");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> STRICT.encode(
                        Models_StrictTable.builder(valid).tags(valid.notes()).build()))
                .withMessage("Cannot encode Strict.tags: found null where a value is required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            82 0290 0390        | name (id 1) of table 'strict': the row lacks this required column
            83 01c0 0290 0390   | name (id 1) of table 'strict': expected a string, found nil
            83 01a0 0291c0 0390 | tags (id 2) of table 'strict': expected a string, found nil
            """)
    void storedRowWithoutARequiredValueIsCorrupt(String row, String message) {
        assertThatThrownBy(() -> STRICT.decode("id", hex(row)))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatUsersCodeThrowsIsOnlyTheCause() {
        assertThatThrownBy(() -> DEFAULTED.decode(0, Reference.pack(Map.of("price", -5))))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("column price")
                .hasMessageNotContaining("secret")
                .hasRootCauseMessage("secret -5");
        assertThatThrownBy(() -> Models_ImmutableTable.SCHEMA.decode("id", Reference.pack(Map.of("name", ""))))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageNotContaining("secret")
                .hasRootCauseMessage("secret");
    }

    @Test
    void beanStoresInheritedFieldsFirstAndNoTransientOne() {
        Bean bean = new Bean();
        bean.setId(1L);
        bean.setActive(true);
        bean.open = "o";
        bean.cached = "c";
        Map<String, Object> stored = new LinkedHashMap<>();
        stored.put("id", 1);
        stored.put("open", "o");
        stored.put("is_active", true);

        assertThat(Models_BeanTable.SCHEMA.encode(bean)).isEqualTo(Reference.pack(stored));
        bean.cached = null;
        assertThat(Models_BeanTable.SCHEMA.decode(Reference.pack(stored)))
                .usingRecursiveComparison()
                .isEqualTo(bean);
    }

    @Test
    void constructorParametersAreMatchedByName() {
        Schema<String, Immutable> schema = Models_ImmutableTable.SCHEMA;

        assertThat(schema.decode(schema.encode(new Immutable("name", "id"))))
                .returns("id", Immutable::id)
                .returns("name", Immutable::getName);
    }

    @Test
    void findersAndCompositeKeysReachTheirRows() {
        try (Mapper mapper = Mapper.open("memory:?timeout=30s")) {
            Models_AccountTable accounts = Models_AccountTable.open(mapper);
            Models_AccountTable.Builder row = Models_AccountTable.builder()
                    .tenant("a:b")
                    .user(new UUID(1, 2))
                    .color(Color.GREEN)
                    .level(3);
            Account rich = accounts.insert(
                    row.region((short) -1).balance(new Money(900)).build());
            Account poor = accounts.insert(row.region((short) 1)
                    .balance(new Money(5))
                    .email(Optional.of("Ada@example.com"))
                    .build());

            assertThat(accounts.get(new Models_AccountTable.Key("a:b", (short) 1, new UUID(1, 2), Color.GREEN)))
                    .contains(poor);
            assertThat(accounts.scan()).containsExactlyInAnyOrder(rich, poor);
            assertThat(accounts.findByEmail("ADA@example.com")).contains(poor);
            assertThat(accounts.findByColor(Color.GREEN).stream()).containsExactly(rich, poor);
            assertThat(accounts.findByLevel(3).stream()).containsExactly(poor, rich);
            assertThat(accounts.findByLevel(3).range(new Money(6), null).stream())
                    .containsExactly(rich);
        }
    }
}
