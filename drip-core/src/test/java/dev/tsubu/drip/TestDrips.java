package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import java.time.Duration;

/** Gives tests in other packages a Drip over a backend of their making. */
public final class TestDrips {
    private TestDrips() {}

    @SuppressWarnings("exports") // Tests are patched into the module, and are no part of its API.
    public static Drip over(Backend backend) {
        return new Drip(backend, Duration.ofSeconds(30));
    }

    @SuppressWarnings("exports")
    public static Backend backendOf(Drip drip) {
        return drip.backend();
    }
}
