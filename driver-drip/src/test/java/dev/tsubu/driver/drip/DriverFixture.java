package dev.tsubu.driver.drip;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Drip;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty Drip with two drivers on it, whose clocks are an hour apart. */
abstract class DriverFixture {
    static final Duration HOUR = Duration.ofHours(1);
    static final Clock EARLY = Clock.fixed(Instant.ofEpochMilli(0x0100_0000_0000L), ZoneOffset.UTC);
    static final Clock LATE = Clock.offset(EARLY, HOUR);

    @AutoClose
    Drip drip;

    Driver early;
    Driver late;

    @BeforeEach
    void open(@TempDir Path directory) {
        drip = Drip.open("drip:" + directory + "?sync=os");
        early = DripTables.driver(drip, EARLY);
        late = DripTables.driver(drip, LATE);
    }

    boolean apply(Write write) {
        return early.write(write, deadline());
    }

    static Write put(String key, String value) {
        return Write.put(bytes(key), bytes(value));
    }

    static Deadline deadline() {
        return Deadline.after(Duration.ofMinutes(1));
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
