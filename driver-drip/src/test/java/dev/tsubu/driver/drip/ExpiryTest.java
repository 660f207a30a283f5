package dev.tsubu.driver.drip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.Write;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class ExpiryTest extends DriverFixture {
    private static final byte[] KEY = bytes("t:a");

    @Test
    void rowReportedAbsentInAnyWayCannotBeUpdatedByAWriterWithASlowerClock() {
        List<BooleanSupplier> findsRow = List.of(
                () -> late.get(KEY, deadline()) != null,
                () -> late.getAll(List.of(KEY), deadline()).get(0) != null,
                () -> !((ScanSupport) late).scan(bytes("t:")).next(deadline()).isEmpty(),
                () -> late.write(Write.delete(KEY), deadline()));
        for (BooleanSupplier look : findsRow) {
            Item read = storeForAnHour();

            assertThat(look.getAsBoolean()).isFalse();

            assertThat(apply(put("t:a", "revived").ifUnchanged(read))).isFalse();
            assertThat(early.get(KEY, deadline())).isNull();
        }
    }

    @Test
    void rowThatExpiredSinceItWasReadCannotBeUpdated() {
        Item read = storeForAnHour();

        assertThat(late.write(put("t:a", "2").ifUnchanged(read), deadline())).isFalse();
    }

    @Test
    void insertTakesThePlaceOfAnExpiredRow() {
        storeForAnHour();

        assertThat(apply(put("t:a", "too early").ifAbsent())).isFalse();
        assertThat(late.write(put("t:a", "2").ifAbsent(), deadline())).isTrue();
    }

    @Test
    void keptExpiryIsTheSameMoment() {
        apply(put("t:a", "2").ifUnchanged(storeForAnHour()).keepingExpiry());

        assertThat(((ScanSupport) early).scan(bytes("t:")).next(deadline()))
                .extracting(ScanSupport.Scanned::ttlMillis)
                .containsExactly(HOUR.toMillis());
    }

    private Item storeForAnHour() {
        apply(put("t:a", "1").expiringIn(HOUR));
        return early.get(KEY, deadline());
    }
}
