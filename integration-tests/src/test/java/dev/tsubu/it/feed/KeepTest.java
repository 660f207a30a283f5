package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.it.Heard;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.testkit.TestServer;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The option {@code keep}, and life without it. Nobody here calls compact. */
class KeepTest {
    @TempDir
    Path directory;

    @Test
    void deadRowsAndTuplesGoWhileOthersWriteAndTheThreadEndsWithTheMapper() {
        try (Drip drip = Drip.open("drip:" + directory);
                TupleSpace space = TupleSpace.open(drip, "jobs")) {
            drip.write(new byte[1], "mine");
            drip.write(new byte[0], "mine");
            space.write("done");
            space.take(Template.of("done"), Duration.ofMinutes(9), ZERO)
                    .orElseThrow()
                    .complete();
            space.write("open");
        }
        Heard heard = new Heard();
        Set<Thread> before = compactors();
        Set<Thread> started;
        try (Mapper mapper = Mapper.builder("drip:" + directory + "?sync=os&keep=100ms&timeout=1m")
                .listener(heard)
                .build()) {
            started = compactors();
            started.removeAll(before);
            NoteTable notes = NoteTable.open(mapper);
            notes.putAll(List.of(new Note("count", "0"), new Note("old", "first")));
            notes.put(new Note("old", "second"));
            AtomicBoolean compacted = new AtomicBoolean();
            CompletableFuture<Integer> writer = Threads.start(() -> {
                int count = 0;
                for (; !compacted.get(); count++) {
                    notes.update("count", note -> new Note("count", "" + (Integer.parseInt(note.text()) + 1)));
                    assertThat(notes.get("old")).contains(new Note("old", "second"));
                }
                return count;
            });

            Threads.await("history goes", () -> notes.history("old", 9).size() == 1);

            compacted.set(true);
            String count = writer.join().toString();
            assertThat(notes.get("count")).contains(new Note("count", count));
        }
        assertThat(heard.warnings).isEmpty();
        assertThat(started).isNotEmpty();
        Threads.await("the thread ends", () -> started.stream().noneMatch(Thread::isAlive));
        try (Drip drip = Drip.open("drip:" + directory)) {
            assertThat(drip.head(9, "mine")).hasSize(2);
            assertThat(drip.head(9, "tsubu.space jobs")).hasSize(1);
        }
    }

    @Test
    void rowsThatExpireByTheMappersClockGoFromServedDripsToo() {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (TestServer redis = TestServer.redis();
                Drip served = Drip.open("drip:" + directory + "?sync=os");
                DripServer server = DripServer.start(served, anyPort, "token")) {
            List<String> uris = List.of(
                    "drip+http://:token@127.0.0.1:" + server.port() + "?timeout=1m",
                    "drip+" + redis.uri() + "?timeout=1m");
            Threads.race(uris.size(), i -> {
                TestClock own = TestClock.stopped();
                try (Mapper mapper = Mapper.builder(uris.get(i) + "&keep=0")
                                .clock(own)
                                .build();
                        Drip drip = Drip.open(uris.get(i))) {
                    SessionTable sessions = SessionTable.open(mapper);
                    sessions.put(new Session("expires", 1));
                    own.advance(Duration.ofHours(2));
                    sessions.put(new Session("lives", 1));

                    Threads.await("the row goes", () -> drip.horizon() > 0);

                    assertThat(drip.head(9, "tsubu.row session:expires")).allMatch(entry -> entry.value().length == 0);
                    assertThat(sessions.scan()).containsExactly(new Session("lives", 1));
                    return true;
                }
            });
        }
    }

    @Test
    void withoutKeepHistoryStaysAndTheListenerIsWarned() {
        Heard heard = new Heard();
        try (Mapper mapper = Mapper.builder("drip:" + directory + "?sync=os&timeout=1m")
                .listener(heard)
                .build()) {
            NoteTable notes = NoteTable.open(mapper);
            notes.put(new Note("small", "first"));
            notes.put(new Note("small", "second"));
            Note large = new Note("large", "x".repeat(1 << 20));
            IntStream.range(0, 65).forEach(i -> notes.put(large));

            Threads.await("the warning", () -> !heard.warnings.isEmpty());

            assertThat(heard.warnings).singleElement().asString().contains("keep=30d");
            assertThat(notes.history("small", 9)).hasSize(2);
        }
    }

    @Test
    void keepIsRefusedWhereItIsMalformedOrNobodyKnowsTheRules() {
        for (String age : List.of("30", "", "-1d", "1w", "30 d")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Mapper.open("drip:" + directory + "?keep=" + age))
                    .withMessageContaining("keep takes a number and d, h");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Drip.open("drip:" + directory + "?keep=30d"))
                .withMessageContaining("Compactor.start");
        assertThat(directory).isEmptyDirectory();
    }

    private static Set<Thread> compactors() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("drip-compactor"))
                .collect(Collectors.toSet());
    }
}
