package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.SCAN;
import static dev.tsubu.spi.Capability.TOUCH;
import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.TouchSupport.Touched;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A read that renews the key's expiry. */
abstract class TouchRules {
    private final StoreUnderTest store;

    TouchRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void touchReadsTheKeyAndMovesItsExpiryEitherWay() {
        if (store.refuses(TOUCH, EXPIRY, COMPARE_AND_SET, SCAN)) {
            return;
        }
        store.store("a", "skip");
        Touched first = requireNonNull(touch(2, false));
        assertThat(text(first.item().value())).isEqualTo("skip");
        assertThat(first.renewed()).isTrue();
        assertThat(store.hoursLeft("a")).isEqualTo(2);

        touch(3, true);
        assertThat(store.hoursLeft("a")).isEqualTo(3);
        Touched last = requireNonNull(touch(1, true));
        assertThat(store.hoursLeft("a")).isEqualTo(1);
        assertThat(store.apply(store.put("a", "new").ifUnchanged(last.item()))).isTrue();
    }

    @Test
    void touchOnlyReadsWhatItIsToldToPassOver() {
        if (store.refuses(TOUCH, EXPIRY, SCAN)) {
            return;
        }
        assertThat(touch(2, false)).isNull();
        assertThat(store.value("a")).isNull();

        store.store("a", "lasting");
        assertThat(requireNonNull(touch(2, true)).renewed()).isFalse();
        assertThat(store.hoursLeft("a")).isZero();

        store.apply(store.put("a", "skip.me").expiringIn(Duration.ofHours(1)));
        Touched skipped = requireNonNull(touch(2, false));
        assertThat(text(skipped.item().value())).isEqualTo("skip.me");
        assertThat(skipped.renewed()).isFalse();
        assertThat(store.hoursLeft("a")).isEqualTo(1);
    }

    private @Nullable Touched touch(int hours, boolean onlyIfExpiring) {
        return ((TouchSupport) store.driver)
                .getAndTouch(
                        store.key("a"), Duration.ofHours(hours).toMillis(), bytes("skip."), onlyIfExpiring, deadline());
    }
}
