package dev.tsubu.it.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.it.faults.TicketTable;
import dev.tsubu.spi.Write;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** A mapper that nobody watches. */
class UnattendedMapperTest {
    @Test
    void warningGoesToTheSystemLoggerUnlessThereIsAListener() {
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.tsubu");
        logger.setFilter(record -> {
            if (record.getMessage().contains("'ticket'")) {
                logged.add(record.getLevel() + " " + record.getMessage());
            }
            return false;
        });
        try (Site site = Stores.MEMORY.open()) {
            Heard heard = new Heard();
            site.write("ticket:not-a-number", "x".getBytes(UTF_8));

            assertThat(TicketTable.open(
                                    site.builder(site.driver()).listener(heard).build())
                            .scan())
                    .isEmpty();
            assertThat(logged).isEmpty();
            assertThat(TicketTable.open(site.mapper()).scan()).isEmpty();

            assertThat(logged).containsExactly("WARNING Table 'ticket': " + heard.warnings.get(0));
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void memoryFreesAnExpiredRowThatIsNeverReadAgain() {
        TestClock clock = TestClock.stopped();
        try (Site site = Stores.MEMORY.open(clock)) {
            WeakReference<byte[]> expired = storeForAMinute(site, "expired");
            storeForAMinute(site, "renewed");
            site.write("renewed", new byte[] {2});

            clock.advance(Duration.ofMinutes(1));

            assertThat(site.read("renewed")).containsExactly(2);
            Threads.await("the row is freed", () -> {
                System.gc();
                return expired.get() == null;
            });
        }
    }

    private static WeakReference<byte[]> storeForAMinute(Site site, String key) {
        byte[] value = {1};
        site.driver().write(Write.put(site.key(key), value).expiringIn(Duration.ofMinutes(1)), Site.deadline());
        return new WeakReference<>(value);
    }
}
