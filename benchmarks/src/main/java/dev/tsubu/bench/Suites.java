package dev.tsubu.bench;

import dev.tsubu.bench.codec.Allocation;
import dev.tsubu.bench.codec.Codecs;
import dev.tsubu.bench.drip.DripHeap;
import dev.tsubu.bench.drip.DripScale;
import dev.tsubu.bench.drip.DripSpeed;
import dev.tsubu.bench.drip.HttpCalls;
import dev.tsubu.bench.drip.TupleSpaceTake;
import dev.tsubu.bench.network.Network;
import dev.tsubu.bench.network.VirtualThreads;
import dev.tsubu.bench.scale.Merges;
import dev.tsubu.bench.scale.Queries;
import dev.tsubu.bench.scale.Scaling;
import dev.tsubu.bench.soak.Soak;
import dev.tsubu.bench.spring.SpringData;
import dev.tsubu.bench.spring.Startup;
import dev.tsubu.bench.store.Cluster;
import dev.tsubu.bench.store.Memcached;
import dev.tsubu.bench.store.NearHits;
import dev.tsubu.bench.store.Redis;
import java.util.List;

/** Every suite by its name on the command line, in the order of a whole run. */
final class Suites {
    /** What {@code scripts/bench} must know to run a suite. */
    enum Trait {
        /** It times round trips to a server, so the two keep to their own {@link Cores}. */
        CORES_APART,
        /** Its heap would grow while it is timed. Others start small, as touching a gigabyte can take seconds. */
        LARGE_HEAP,
        JDK_25,
        /** It measures no speed, so it runs last, beside others of its kind. */
        UNTIMED
    }

    record Entry(String name, Suite code, List<Trait> traits) {}

    static final List<Entry> ALL = List.of(
            suite("redis", new Redis(), Trait.CORES_APART),
            suite("cluster", new Cluster(), Trait.CORES_APART),
            suite("near-cache", new NearHits(), Trait.CORES_APART),
            suite("network", new Network(), Trait.CORES_APART),
            suite("virtual-threads", new VirtualThreads(), Trait.CORES_APART, Trait.JDK_25),
            suite("memcached", new Memcached(), Trait.CORES_APART),
            suite("spring", new SpringData(), Trait.CORES_APART),
            suite("startup", new Startup()),
            suite("codec", new Codecs()),
            suite("allocation", Allocation::onThisThread),
            suite("allocation-virtual", Allocation::onVirtualThreads, Trait.JDK_25),
            suite("queries", new Queries(), Trait.CORES_APART, Trait.LARGE_HEAP),
            suite("scaling", new Scaling(), Trait.LARGE_HEAP),
            suite("merge", new Merges()),
            suite("drip", new DripSpeed()),
            suite("drip-scale", new DripScale()),
            suite("drip-http", new HttpCalls()),
            suite("tuple-space", new TupleSpaceTake()),
            suite("drip-heap", new DripHeap(), Trait.UNTIMED),
            suite("soak", new Soak(), Trait.UNTIMED));

    private Suites() {}

    static Entry named(String name) {
        return ALL.stream()
                .filter(suite -> suite.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown suite " + name));
    }

    private static Entry suite(String name, Suite code, Trait... traits) {
        return new Entry(name, code, List.of(traits));
    }
}
