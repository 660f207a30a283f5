package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.TagRange;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A history whose index is larger than the heap is written, reopened, rebuilt and compacted. */
class SmallHeapTest {
    private static final int ROWS = 1_000;
    private static final String FEED = "feed";

    @TempDir
    Path directory;

    @Test
    void sessionsOutgrowTheHeap() throws Exception {
        run("16m", Work.SESSIONS, 100_000);
    }

    @Test
    void updatesOutgrowTheHeap() throws Exception {
        run("16m", Work.UPDATES, 600_000);
    }

    @Test
    @Tag("slow")
    void millionsOfUpdatesOfAThousandRows() throws Exception {
        run("32m", Work.UPDATES, 4_700_000);
    }

    @Test
    @Tag("slow")
    void overAMillionShortLivedSessions() throws Exception {
        run("32m", Work.SESSIONS, 1_400_000);
    }

    private void run(String heap, Work work, int count) throws Exception {
        List<String> flags = List.of("-Xmx" + heap, "-XX:MaxDirectMemorySize=1m");
        Process child = Logs.startJava(flags, Work.class, work.name(), directory.toString(), String.valueOf(count));
        try (InputStream output = child.getInputStream()) {
            assertThat(new String(output.readAllBytes(), UTF_8)).isEqualTo("1000 1000 1000 1000 ");
        } finally {
            child.destroyForcibly().waitFor();
        }
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isLessThan(2_000_000);
        }
    }

    /** Prints the number of live rows after each of the first three stages, and then that of all entries. */
    enum Work {
        UPDATES,
        SESSIONS;

        public static void main(String[] arguments) throws IOException {
            String uri = "drip:" + arguments[1] + "?sync=os";
            try (Drip drip = Drip.open(uri)) {
                for (int i = 0; i < Integer.parseInt(arguments[2]); i++) {
                    valueOf(arguments[0]).write(drip, i);
                }
                printRows(drip);
            }
            try (Drip drip = Drip.open(uri)) {
                printRows(drip);
            }
            Files.delete(Path.of(arguments[1], IndexSummary.FILE));
            try (Drip drip = Drip.open(uri)) {
                printRows(drip);
                CompactionRule dead = old -> old.entry().value().length == 0
                        || old.isSuperseded(old.entry().tags().get(0));
                drip.compact(Drip.END, dead);
                System.out.print(drip.head(Integer.MAX_VALUE, FEED).size() + " ");
            }
        }

        private void write(Drip drip, int number) {
            if (this == SESSIONS && number >= ROWS) {
                drip.write(new byte[0], row(number - ROWS), FEED);
            }
            drip.write(new byte[8], row(this == UPDATES ? number % ROWS : number), FEED);
        }

        private String row(int number) {
            return "row " + number + (this == SESSIONS ? " and a token".repeat(8) : "");
        }

        private static void printRows(Drip drip) {
            System.out.print(drip.scanTags(TagRange.prefix("row"), 2 * ROWS).size() + " ");
        }
    }
}
