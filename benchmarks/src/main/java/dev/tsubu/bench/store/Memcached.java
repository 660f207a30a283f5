package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Suite;
import dev.tsubu.testkit.TestServer;

/** A table on memcached beside raw spymemcached and Folsom. */
public final class Memcached implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer server = Cores.apart(TestServer.memcached());
                Contest contest = new Contest(bench, server.uri())) {
            contest.enter("spymemcached", () -> new SpyClient(server.port()));
            contest.enter("Folsom", () -> new FolsomClient(server.port()));
            contest.compareAll();
        }
    }
}
