package dev.tsubu.bench.store;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Suite;
import dev.tsubu.testkit.TestServer;
import java.util.List;

/** A table on memcached beside raw spymemcached and Folsom. */
public final class Memcached implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer server = TestServer.memcached();
                Mapper mapper = Mapper.open(server.uri());
                SpyClient spy = new SpyClient(server.port());
                FolsomClient folsom = new FolsomClient(server.port())) {
            Client tsubu = new TableClient(mapper);
            Workload.fill(tsubu, spy, folsom);
            for (int threads : List.of(1, 16)) {
                for (Workload call : Workload.values()) {
                    if (threads == 1 || !call.isBulk()) {
                        call.compare(bench, threads, tsubu)
                                .against("spymemcached", 0.9, call.load(bench, threads, spy))
                                .against("Folsom", call.load(bench, threads, folsom))
                                .run();
                    }
                }
            }
        }
    }
}
