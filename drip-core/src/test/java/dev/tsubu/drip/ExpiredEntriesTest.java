package dev.tsubu.drip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.internal.spi.Backend;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens while an expired entry is dropped, a reader who has seen it gets a tombstone or an exception. */
class ExpiredEntriesTest {
    private static final CompactionRule EXPIRY = new CompactionRule() {
        @Override
        public boolean drops(Candidate candidate) {
            return hasExpired(candidate.entry());
        }

        @Override
        public boolean hasExpired(Entry entry) {
            return entry.tags().contains("expired") && entry.value().length > 0;
        }
    };

    @AutoClose
    Drip drip;

    @BeforeEach
    void open(@TempDir Path directory) {
        drip = Drip.open("drip:" + directory + "?sync=os");
        drip.write(new byte[1], "expired");
    }

    @Test
    void readerThatStartsAfreshJustBeforeTheDropIsSentBackToo() {
        AtomicLong seen = new AtomicLong();

        after("raise", () -> {
                    if (!drip.head(1, "expired").isEmpty()) {
                        seen.set(drip.writeAfter(drip.lastKey() + 9, new byte[1]));
                    }
                })
                .compact(Drip.END, EXPIRY);

        assertIsSentBack(seen.get());
    }

    @Test
    void crashRightAfterTheDropStillSendsReadersBack() {
        long seen = drip.write(new byte[1]);
        Drip crashing = after("drop", () -> {
            throw new DripClosedException("The process was killed", null);
        });

        assertThatThrownBy(() -> crashing.compact(Drip.END, EXPIRY)).hasMessageContaining("killed");

        assertIsSentBack(seen);
    }

    @Test
    void underAWriterReadersGetATombstoneInstead() {
        AtomicLong seen = new AtomicLong();

        after("newestKeys", () -> seen.compareAndSet(0, drip.write(new byte[1])))
                .compact(Drip.END, EXPIRY);

        assertThat(drip.pollTag(seen.get(), "expired", 9, Duration.ZERO))
                .extracting(entry -> entry.value().length)
                .isEqualTo(List.of(0));
    }

    private void assertIsSentBack(long position) {
        assertThat(drip.head(1, "expired")).isEmpty();
        assertThatThrownBy(() -> drip.poll(position, 1, Duration.ZERO)).isInstanceOf(DripCompactedException.class);
    }

    /** Returns a view of the Drip that runs an action after each call of one method of its backend. */
    private Drip after(String name, Runnable action) {
        return TestDrips.over((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(drip.backend(), arguments);
                    if (method.getName().equals(name)) {
                        action.run();
                    }
                    return result;
                }));
    }
}
