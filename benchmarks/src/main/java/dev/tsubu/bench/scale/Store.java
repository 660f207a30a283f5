package dev.tsubu.bench.scale;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.testkit.TestServer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The stores that can scan and index. */
enum Store {
    REDIS("Redis"),
    DRIP("Drip");

    final String title;

    Store(String title) {
        this.title = title;
    }

    /** Opens an empty store. Drip does not sync, as Redis here saves nothing, so no disk hides the mapper's cost. */
    Opened open(Bench bench) throws IOException {
        if (this == REDIS) {
            TestServer server = Cores.apart(TestServer.redis());
            return new Opened(Mapper.open(server.uri()), server::close);
        }
        Path directory = bench.directory();
        return new Opened(Mapper.open("drip:" + directory + "?sync=os"), () -> Bench.delete(directory));
    }

    static String rows(int count) {
        return String.format(Locale.ROOT, "%,d rows", count);
    }

    record Opened(Mapper mapper, Closeable store) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            mapper.close();
            store.close();
        }
    }
}
