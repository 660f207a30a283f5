package dev.tsubu.tuplespace;

import static dev.tsubu.tuplespace.Template.ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class TemplateTest {
    @Test
    void integersMatchWhateverTheirWidth() {
        assertThat(List.<Object>of((byte) 7, (short) 7, 7, 7L, Integer.class, int.class, Long.class, Number.class))
                .allMatch(pattern -> matches(pattern, 7) && matches(pattern, 7L));
        assertThat(matches(9007199254740992L, 9007199254740993L)).isFalse();
    }

    @Test
    void valuesOfDifferentTypesNeverMatch() {
        assertThat(matches(1, 1.0)).isFalse();
        assertThat(matches(1, "1")).isFalse();
        assertThat(matches("a", new byte[] {'a'})).isFalse();
        assertThat(matches(Double.class, 1)).isFalse();
    }

    @Test
    void nullIsAValueAndNotAWildcard() {
        assertThat(matches(null, null)).isTrue();
        assertThat(matches(null, 0)).isFalse();
        assertThat(matches(ANY, null)).isTrue();
        assertThat(matches(Object.class, null)).isFalse();
    }

    @Test
    void arraysMatchByContent() {
        assertThat(matches(new byte[] {1, 2}, new byte[] {1, 2})).isTrue();
        assertThat(matches(new byte[] {1, 2}, new byte[] {1})).isFalse();
    }

    @Test
    void doublesMatchAsEqualsHasIt() {
        assertThat(matches(Double.NaN, Double.NaN)).isTrue();
        assertThat(matches(0.0, -0.0)).isFalse();
    }

    @Test
    void sizesMustAgree() {
        assertThat(Template.of(ANY).matches(List.of("a", "b"))).isFalse();
        assertThat(Template.of(ANY, ANY).matches(List.of("a"))).isFalse();
    }

    @Test
    void patternThatCanNeverMatchIsRefused() {
        for (Object pattern : List.of(1.5f, 'c', BigInteger.ONE, List.of(), Float.class, List.class, "a\uD800")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Template.of("a", pattern))
                    .withMessageStartingWith("Field 1 ");
        }
    }

    @Test
    void nullArrayIsExplained() {
        assertThatNullPointerException()
                .isThrownBy(() -> Template.of((Object[]) null))
                .withMessageContaining("(Object) null");
    }

    private static boolean matches(Object pattern, Object field) {
        return Template.of(pattern).matches(Fields.tuple(new Object[] {field}));
    }
}
