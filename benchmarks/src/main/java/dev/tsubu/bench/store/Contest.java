package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;

/** Tsubu and its peers on one store, each with its rows stored. Closing closes their clients. */
public final class Contest implements AutoCloseable {
    /** The threads of a busy application, and the size of its pool of connections. */
    public static final int THREADS = 16;

    private final Bench bench;
    private final Client tsubu;
    private final List<Peer> peers = new ArrayList<>();

    private record Peer(String name, IntPredicate threads, Client client) {}

    public Contest(Bench bench, String uri) throws Exception {
        this.bench = bench;
        tsubu = new TableClient(uri);
        Workload.fill(tsubu);
    }

    /** Opens a peer, unless the run leaves it out. */
    public void enter(String name, Callable<Client> open) throws Exception {
        enter(name, threads -> true, open);
    }

    /** Opens a peer that takes part only with some numbers of threads. */
    public void enter(String name, IntPredicate threads, Callable<Client> open) throws Exception {
        if (bench.wantsPeer(name)) {
            Client client = open.call();
            peers.add(new Peer(name, threads, client));
            Workload.fill(client);
        }
    }

    /** Compares each call when that many threads make it. */
    public void compare(List<Workload> calls, int threads) throws Exception {
        for (Workload call : calls) {
            Comparison comparison =
                    bench.compare(call.on(threads), Unit.PER_SECOND, "Tsubu", call.load(bench, threads, tsubu));
            peers.stream()
                    .filter(peer -> peer.threads().test(threads))
                    .forEach(peer -> comparison.against(peer.name(), call.load(bench, threads, peer.client())));
            comparison.run();
        }
    }

    /** Compares every call on one thread, and those on one row on {@link #THREADS}. */
    void compareAll() throws Exception {
        compare(List.of(Workload.values()), 1);
        compare(Workload.SINGLE, THREADS);
    }

    @Override
    public void close() {
        tsubu.close();
        peers.forEach(peer -> peer.client().close());
    }
}
