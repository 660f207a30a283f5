package dev.tsubu.internal.row.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.internal.schema.DescriptorText;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowMergeTest {
    private static final ModelDescriptor MODEL = DescriptorText.parse("""
            tsubu-schema 1
            model m strip-keys versioned ignore-null
              column id long primitive key
              column count #2 int primitive
              column color #1 enum Color nullable
              column home #3 embedded Place nullable
              column visited #4 list<embedded Place> nullable
              column n int nullable
            embedded Place ignore-null
              column floor #1 int primitive
              column inside #2 embedded Place nullable
            enum Color
              constant OTHER #1 unknown
            """);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a row that is fully understood becomes the result | 81 0201 | 81 0201 | 81 0202 | 81 0202
            unknown columns stay, after the declared ones | 83 0907 a178c3 0201 | 81 0201 | 82 0202 0101 | 84 0202 0101 0907 a178c3
            an unknown constant stays | 82 0201 0109 | 82 0201 0101 | 82 0202 0101 | 82 0202 0109
            an unchanged column keeps a long encoding | 81 02cd0001 | 81 0201 | 82 0201 0101 | 82 02cd0001 0101
            an unchanged column stays absent | 80 | 81 0200 | 82 0200 0101 | 81 0101
            an unchanged nil stays | 82 0201 01c0 | 81 0201 | 81 0202 | 82 0202 01c0
            a column set to null goes | 83 0201 0101 0907 | 82 0201 0101 | 81 0201 | 82 0201 0907
            unknown fields stay at any depth | 81 03 83 0101 0907 02 82 0101 0806 | 81 03 82 0101 02 81 0101 | 81 03 82 0101 02 81 0102 | 81 03 83 0101 02 82 0102 0806 0907
            a new embedded value is stored whole | 81 03c0 | 80 | 81 03 81 0100 | 81 03 81 0100
            an embedded value set to nil loses its unknown fields | 81 03 82 0101 0907 | 81 03 81 0101 | 81 03c0 | 81 03c0
            an unchanged collection keeps unknown fields | 81 04 91 82 0101 0907 | 81 04 91 81 0101 | 82 0201 04 91 81 0101 | 82 0201 04 91 82 0101 0907
            a moved element keeps its bytes | 81 04 92 81 01cc01 82 0102 0907 | 81 04 92 81 0101 81 0102 | 81 04 92 81 0102 81 0101 | 81 04 92 82 0102 0907 81 01cc01
            the keys of the mapper are dropped | 83 0201 ff05 fe06 | 82 0201 ff05 | 82 0202 ff05 | 81 0202
            the version is dropped from a row that is fully understood | 82 0201 ff05 | 82 0201 ff05 | 82 0202 ff05 | 81 0202
            a nested negative key stays | 81 03 82 0101 ff05 | 81 03 81 0101 | 81 03 81 0102 | 81 03 82 0102 ff05
            a key in a long encoding is the same column | 82 cc0201 d9016e01 | 82 0201 a16e01 | 82 0202 a16e02 | 82 0202 a16e02
            the last of a repeated key counts | 82 0201 0203 | 81 0203 | 82 0203 0101 | 82 0203 0101
            """)
    void keepsWhatTheSchemaDoesNotUnderstand(
            String behaviour, String stored, String before, String after, String merged) {
        assertThat(RowMerge.merge(MODEL, "k", bytes(stored), bytes(before), bytes(after)))
                .as(behaviour)
                .isEqualTo(bytes(merged));
    }

    @Test
    void aClassStoresTheInitialValuesThatItReadButNoDefault() {
        ModelDescriptor bean = DescriptorText.parse("""
                tsubu-schema 1
                model m strip-keys class
                  column id long primitive key
                  column token #1 int primitive
                  column quota #2 int primitive default "5"
                  column note #3 string nullable
                """);
        byte[] read = bytes("83 0107 0205 03c0");

        assertThat(RowMerge.merge(bean, "k", bytes("80"), read, read)).isEqualTo(bytes("81 0107"));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
