package dev.tsubu.it.feed;

import dev.tsubu.Change;
import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.it.Tap;
import dev.tsubu.testkit.TestServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An empty Drip of each kind, with a table of notes on it. */
@ParameterizedClass(name = "{0}")
@EnumSource(FeedFixture.Backend.class)
abstract class FeedFixture {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    enum Backend {
        DIRECTORY,
        HTTP,
        REDIS
    }

    // Started on first use. The testkit ends it with the JVM.
    private static final class Redis {
        static final TestServer SERVER = TestServer.redis();
    }

    @Parameter
    Backend backend;

    Drip drip;
    Mapper mapper;
    NoteTable notes;

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    @BeforeEach
    final void open(@TempDir Path directory) {
        String local = "drip:" + directory + "?sync=os";
        drip = openDrip(
                switch (backend) {
                    case DIRECTORY -> local;
                    case HTTP -> "drip+http://:token@127.0.0.1:" + serve(openDrip(local)) + "?timeout=60s";
                    case REDIS -> "drip+" + Redis.SERVER.uri() + "?timeout=60s&stream=" + UUID.randomUUID();
                });
        mapper = mapper("", Clock.systemUTC());
        notes = NoteTable.open(mapper);
    }

    @AfterEach
    final void close() throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }

    final Mapper mapper(String namespace, Clock clock) {
        return closing(Mapper.builder(DripTables.driver(drip, clock))
                .namespace(namespace)
                .clock(clock)
                .timeout(PATIENCE)
                .build());
    }

    /** Returns a mapper that writes key by key, as 0.1.0 does, and so stores placeholders. */
    final Mapper fencedMapper() {
        return closing(Mapper.builder(Tap.fenced(DripTables.driver(drip, Clock.systemUTC())))
                .timeout(PATIENCE)
                .build());
    }

    final void compact() {
        drip.compact(Drip.END, DripTables.compactionRule());
    }

    /** Returns the rows of the changes after a position, with null for a delete. */
    static <K, R> List<R> rowsAfter(long position, Table<K, R> table) {
        return rows(table.changes(position, 10_000, Duration.ZERO));
    }

    static <K, R> List<R> replayed(Table<K, R> table) {
        List<Change<K, R>> changes = new ArrayList<>();
        table.replay(changes::add);
        return rows(changes);
    }

    static <K, R> List<R> rows(List<Change<K, R>> changes) {
        return changes.stream().map(Change::row).toList();
    }

    private Drip openDrip(String uri) {
        return closing(Drip.open(uri));
    }

    private int serve(Drip local) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return closing(DripServer.start(local, anyPort, "token")).port();
    }

    private <T extends AutoCloseable> T closing(T resource) {
        resources.push(resource);
        return resource;
    }
}
