package dev.tsubu.it.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Change;
import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.it.Folder;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables far larger than the heap of the process that reads and compacts them. */
@Tag("slow")
class SmallHeapTest {
    @TempDir
    Path directory;

    @Test
    void largeRowsAreScannedReplayedAndFollowed() throws Exception {
        assertThat(outputOf(LargeRows.class, "48m", 600)).endsWith("600 600 600");
    }

    @Test
    void shortLivedKeysAreCompacted() throws Exception {
        assertThat(outputOf(ShortLivedKeys.class, "40m", 400_000)).endsWith("400000 400000 0");
    }

    private String outputOf(Class<?> main, String heap, int rows) throws Exception {
        Process java = new ProcessBuilder(
                        Folder.JAVA,
                        "-Xmx" + heap,
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        "drip:" + directory + "?sync=os&timeout=1m",
                        String.valueOf(rows))
                .redirectErrorStream(true)
                .start();
        try (InputStream output = java.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        } finally {
            java.destroyForcibly().waitFor();
        }
    }

    /** Prints how many rows a scan, a replay and the feed give. */
    static final class LargeRows {
        public static void main(String[] arguments) {
            try (Mapper mapper = Mapper.open(arguments[0])) {
                NoteTable notes = NoteTable.open(mapper);
                String text = "x".repeat(200_000);
                IntStream.range(0, Integer.parseInt(arguments[1])).forEach(i -> notes.put(new Note("n" + i, text)));
                AtomicInteger replayed = new AtomicInteger();
                notes.replay(change -> replayed.incrementAndGet());
                int followed = 0;
                List<Change<String, Note>> page = notes.changes(0, 1_000, Duration.ZERO);
                while (!page.isEmpty()) {
                    followed += page.size();
                    page = notes.changes(page.get(page.size() - 1).position(), 1_000, Duration.ZERO);
                }
                System.out.print(notes.scan().count() + " " + replayed + " " + followed);
            }
        }

        private LargeRows() {}
    }

    /** Prints how many expired rows are dropped, then how many of their tombstones, and then what is left. */
    static final class ShortLivedKeys {
        public static void main(String[] arguments) {
            try (Mapper mapper = Mapper.open(arguments[0])) {
                SessionTable sessions = SessionTable.open(mapper);
                for (int from = 0; from < Integer.parseInt(arguments[1]); from += 1_000) {
                    sessions.putAll(IntStream.range(from, from + 1_000)
                            .mapToObj(i -> new Session("session-" + i, i))
                            .toList());
                }
            }
            Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));
            try (Drip drip = Drip.open(arguments[0])) {
                for (int run = 0; run < 2; run++) {
                    long dropped = drip.compact(drip.lastKey() + 1, DripTables.compactionRule(later))
                            .dropped();
                    System.out.print(dropped + " ");
                }
                System.out.print(drip.head(9).size());
            }
        }

        private ShortLivedKeys() {}
    }
}
