package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Change;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.ScanSupport;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pages are bounded in bytes, and a page that is cut short is not taken for the last. */
class LargeRowsTest extends FeedFixture {
    private static final String MEBIBYTE = "x".repeat(1 << 20);

    @Test
    void scanReplayAndChangesPassThroughInSmallPages() {
        List<String> ids = IntStream.range(0, 6).mapToObj(i -> "n" + i).toList();
        // In this namespace the tables share a feed, so the reader of the sessions has to get past the notes.
        NoteTable large = NoteTable.open(mapper("a:", Clock.systemUTC()));
        SessionTable sessions = SessionTable.open(mapper("a:", Clock.systemUTC()));
        ids.forEach(id -> large.put(new Note(id, MEBIBYTE)));
        Session session = sessions.put(new Session("s", 1));

        try (Driver driver = DripTables.driver(drip)) {
            Batches<ScanSupport.Scanned> scan = ((ScanSupport) driver).scan(bytes("a:note:"));
            assertThat(scan.next(Deadline.after(PATIENCE))).hasSize(4);
        }
        assertThat(large.scan().map(Note::id)).isEqualTo(ids);
        assertThat(replayed(large)).extracting(Note::id).isEqualTo(ids);
        assertThat(large.changes(0, 99, ZERO).stream().map(Change::key)).isEqualTo(ids.subList(0, 4));
        assertThat(rowsAfter(0, sessions)).containsExactly(session);
    }

    @Test
    void historyIsWholeThoughItComesInSmallPages() {
        IntStream.range(0, 6).forEach(i -> notes.put(new Note("n", i + MEBIBYTE)));

        try (Driver driver = DripTables.driver(drip)) {
            assertThat(((HistorySupport) driver)
                            .revisions(bytes("note:n"), Long.MAX_VALUE, 99, Deadline.after(PATIENCE)))
                    .hasSize(4);
        }
        assertThat(rows(notes.history("n", 99)).stream().map(note -> note.text().charAt(0)))
                .containsExactly('0', '1', '2', '3', '4', '5');
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
