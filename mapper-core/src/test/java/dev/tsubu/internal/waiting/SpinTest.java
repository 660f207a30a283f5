package dev.tsubu.internal.waiting;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The clock moves only by what each look and each call is said to take. */
class SpinTest {
    private long now;
    private long spun;
    private final Spin spin = new Spin(() -> now);

    @Test
    void nearServerIsNeverSleptFor() {
        for (int call = 0; call < 1_000; call++) {
            assertThat(call(30, 5)).isTrue();
        }
    }

    @Test
    void distantServerCostsAlmostNoSpinning() {
        for (int call = 0; call < 10_000; call++) {
            assertThat(call(1_000, 5)).isFalse();
        }

        assertThat(spun).isPositive().isLessThan(now / 500);
    }

    @Test
    void coreThatAnotherThreadKeepsIsSeldomGivenAway() {
        for (int call = 0; call < 100_000; call++) {
            call(30, call % 10 == 0 ? 3_000 : 5);
        }

        assertThat(spun).isPositive().isLessThan(now / 20);
    }

    @Test
    void spinningComesBackSoonAfterTheServerDoes() {
        for (int call = 0; call < 10_000; call++) {
            call(1_000, 5);
        }
        now += Duration.ofMillis(250).toNanos();

        assertThat(call(30, 5)).isTrue();
    }

    @Test
    void followerThatIsNotWokenSoonGoesToSleep() {
        int[] looks = {0};

        spin.untilWoken(() -> ++looks[0] > 100);

        assertThat(looks[0]).isBetween(2, 10);
    }

    private boolean call(long replyMicros, long lookMicros) {
        long start = now;
        long reply = start + 1_000 * replyMicros;
        boolean found = spin.untilReply(() -> (now += 1_000 * lookMicros) >= reply);
        spun += now - start;
        now = Math.max(now, reply);
        return found;
    }
}
