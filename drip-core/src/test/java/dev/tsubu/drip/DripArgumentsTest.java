package dev.tsubu.drip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Drip checks and works out before any backend is asked. */
class DripArgumentsTest {
    private static final byte[] VALUE = {1};

    @Test
    void badInputIsRefusedByCauseAndWritesNothing(@TempDir Path directory) {
        String[] tooMany = IntStream.range(0, 256).mapToObj(String::valueOf).toArray(String[]::new);
        try (Drip drip = Drip.open("drip:" + directory)) {
            assertRefused(() -> drip.write(VALUE, ""), "cannot be empty");
            assertRefused(() -> drip.write(VALUE, "a\ud83d"), "unpaired surrogate at index 1");
            assertRefused(() -> drip.head(1, "\ude00"), "unpaired surrogate");
            assertRefused(() -> drip.write(VALUE, "é".repeat(16_384) + "a"), "at most 32768 bytes");
            assertRefused(() -> drip.write(VALUE, tooMany), "at most 255 tags");
            assertRefused(() -> drip.write(new byte[Drip.MAX_VALUE_BYTES + 1]), "at most 17825792 bytes");
            assertRefused(() -> drip.writeAt(0, VALUE), "A key is from 1");
            assertRefused(() -> drip.writeAfter(Drip.END, VALUE), "A key is from 1");
            assertRefused(() -> drip.read(0, 1, 2, null), "atLeast is 2 and n is 1");
            assertRefused(() -> drip.head(-1), "negative");

            assertThat(drip.lastKey()).isZero();
        }
    }

    @Test
    void repeatedTagsCollapseToTheFirst() {
        assertThat(NewEntry.of(VALUE, "b", "a", "b").tags()).containsExactly("b", "a");
    }

    @Test
    void prefixRangeEndsAtTheNextCodePoint() {
        assertThat(TagRange.prefix("ab").toExclusive()).isEqualTo("ac");
        assertThat(TagRange.prefix("a\ud7ff").toExclusive()).isEqualTo("a\ue000");
        assertThat(TagRange.prefix("a\uffff").toExclusive()).isEqualTo("a\ud800\udc00");
        assertThat(TagRange.prefix("a\udbff\udfff").toExclusive()).isEqualTo("b");
        assertThat(TagRange.prefix("").toExclusive()).isNull();
    }

    private static void assertRefused(ThrowingCallable call, String cause) {
        assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class).hasMessageContaining(cause);
    }
}
