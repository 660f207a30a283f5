package dev.tsubu.memcached.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpiryTest {
    private static final long NOW_MILLIS = 1_800_000_000_900L;

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 2", "500, 2", "1000, 2", "1001, 3", "2591999000, 2592000"})
    void shortExpiryIsRoundedUpPastTheServersNextTick(long ttlMillis, long field) {
        assertThat(Expiry.field(ttlMillis, NOW_MILLIS)).isEqualTo(field);
    }

    @ParameterizedTest
    @CsvSource({"2592000000, 1802592001", "2678400000, 1802678401", "347483646000, 2147483647"})
    void expiryFromThirtyDaysIsAMoment(long ttlMillis, long field) {
        assertThat(Expiry.field(ttlMillis, NOW_MILLIS)).isEqualTo(field);
    }

    @Test
    void momentBeyondThirtyOneBitsIsRefused() {
        assertThatThrownBy(() -> Expiry.field(347_483_646_001L, NOW_MILLIS)).isInstanceOf(LimitExceededException.class);
    }
}
