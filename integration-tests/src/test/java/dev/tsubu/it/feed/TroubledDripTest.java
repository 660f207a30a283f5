package dev.tsubu.it.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ChangesCompactedException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Tables on a Drip that is damaged or full. */
class TroubledDripTest {
    @Test
    void damageIsACorruptRowThatNamesSalvageAndSparesOtherRows(@TempDir Path directory) throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Drip drip = Drip.open("drip:" + directory);
                DripServer server = DripServer.start(drip, anyPort, "token");
                Mapper local = Mapper.builder(DripTables.driver(drip))
                        .timeout(FeedFixture.PATIENCE)
                        .build();
                Mapper remote = Mapper.open("drip+http://:token@127.0.0.1:" + server.port() + "?timeout=1m")) {
            NoteTable.open(local).put(new Note("hit", "needle"));
            NoteTable.open(local).put(new Note("spared", "text"));
            flipBitIn(directory.resolve("000000000001.segment"), "needle");

            for (NoteTable notes : List.of(NoteTable.open(local), NoteTable.open(remote))) {
                List.<ThrowingCallable>of(
                                () -> notes.get("hit"),
                                () -> notes.getAll(List.of("hit", "spared")),
                                () -> notes.update("hit", note -> note),
                                () -> notes.delete("hit"),
                                () -> notes.scan().count(),
                                () -> notes.history("hit", 9),
                                () -> notes.replay(change -> {}))
                        .forEach(TroubledDripTest::assertNamesSalvage);
                assertThat(notes.get("spared")).isPresent();
            }
        }
        Files.delete(directory.resolve("drip.manifest"));
        assertNamesSalvage(() -> Mapper.open("drip:" + directory));
    }

    @Test
    void storeThatIsTooFullForTombstonesLosesItsExpiredRowsAndTellsItsReaders() {
        try (TestServer redis = TestServer.redis();
                Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000);
                Drip drip = Drip.open("drip+" + redis.uri() + "?timeout=1m");
                Mapper mapper = Mapper.builder(DripTables.driver(drip))
                        .timeout(FeedFixture.PATIENCE)
                        .build()) {
            SessionTable sessions = SessionTable.open(mapper);
            sessions.put(new Session("s", 1));
            long seen = sessions.replay(change -> {});
            admin.configSet("maxmemory", "1");
            assertThatThrownBy(() -> sessions.put(new Session("t", 1))).isInstanceOf(StoreUnavailableException.class);

            drip.compact(seen + 1, DripTables.compactionRule(Clock.offset(Clock.systemUTC(), Duration.ofHours(2))));

            assertThat(drip.head(9)).isEmpty();
            assertThatThrownBy(() -> sessions.changes(seen, 9, ZERO)).isInstanceOf(ChangesCompactedException.class);
        }
    }

    private static void assertNamesSalvage(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(CorruptRowException.class).hasMessageContaining("tsubu drip salvage");
    }

    private static void flipBitIn(Path segment, String text) throws IOException {
        int at = Files.readString(segment, ISO_8859_1).indexOf(text);
        try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
            file.seek(at);
            file.write(text.charAt(0) ^ 1);
        }
    }
}
