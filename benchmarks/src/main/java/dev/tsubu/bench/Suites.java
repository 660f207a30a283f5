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
import dev.tsubu.bench.scale.Pages;
import dev.tsubu.bench.scale.Queries;
import dev.tsubu.bench.scale.Scaling;
import dev.tsubu.bench.soak.Soak;
import dev.tsubu.bench.spring.SpringData;
import dev.tsubu.bench.spring.Startup;
import dev.tsubu.bench.store.Cluster;
import dev.tsubu.bench.store.Memcached;
import dev.tsubu.bench.store.Redis;
import java.util.List;

/** Every suite by its name on the command line, in the order of a whole run. */
final class Suites {
    /** What a suite needs of the JVM that {@code scripts/bench} starts for it. */
    enum Need {
        /** It times round trips to a server, so the two keep to their own {@link Cores}. */
        CORES_APART,
        /** Its heap would grow while it is timed. Others start small, as touching a gigabyte can take seconds. */
        LARGE_HEAP,
        JDK_25
    }

    record Entry(String name, Suite code, List<Need> needs) {}

    static final List<Entry> ALL = List.of(
            suite("redis", new Redis(), Need.CORES_APART),
            suite("cluster", new Cluster(), Need.CORES_APART),
            suite("network", new Network(), Need.CORES_APART),
            suite("virtual-threads", new VirtualThreads(), Need.CORES_APART, Need.JDK_25),
            suite("memcached", new Memcached(), Need.CORES_APART),
            suite("spring", new SpringData(), Need.CORES_APART),
            suite("startup", new Startup()),
            suite("codec", new Codecs()),
            suite("allocation", Allocation::onThisThread),
            suite("allocation-virtual", Allocation::onVirtualThreads, Need.JDK_25),
            suite("pages", new Pages(), Need.CORES_APART),
            suite("queries", new Queries(), Need.CORES_APART),
            suite("scaling", new Scaling(), Need.LARGE_HEAP),
            suite("merge", new Merges()),
            suite("drip", new DripSpeed()),
            suite("drip-scale", new DripScale()),
            suite("drip-http", new HttpCalls()),
            suite("tuple-space", new TupleSpaceTake()),
            suite("drip-heap", new DripHeap()),
            suite("soak", new Soak()));

    private Suites() {}

    static Entry named(String name) {
        return ALL.stream()
                .filter(suite -> suite.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown suite " + name));
    }

    private static Entry suite(String name, Suite code, Need... needs) {
        return new Entry(name, code, List.of(needs));
    }
}
