package dev.tsubu.bench;

import dev.tsubu.bench.codec.Allocation;
import dev.tsubu.bench.codec.Codecs;
import dev.tsubu.bench.drip.DripHeap;
import dev.tsubu.bench.drip.DripScale;
import dev.tsubu.bench.drip.DripSpeed;
import dev.tsubu.bench.drip.HttpCalls;
import dev.tsubu.bench.drip.TupleSpaceTake;
import dev.tsubu.bench.network.Network;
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
import java.util.LinkedHashMap;
import java.util.Map;

/** Every suite by its name on the command line, in the order of a whole run. */
final class Suites {
    private Suites() {}

    static Map<String, Suite> all() {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("codec", new Codecs());
        suites.put("allocation", new Allocation());
        suites.put("redis", new Redis());
        suites.put("cluster", new Cluster());
        suites.put("network", new Network());
        suites.put("memcached", new Memcached());
        suites.put("spring", new SpringData());
        suites.put("startup", new Startup());
        suites.put("pages", new Pages());
        suites.put("queries", new Queries());
        suites.put("scaling", new Scaling());
        suites.put("merge", new Merges());
        suites.put("drip", new DripSpeed());
        suites.put("drip-scale", new DripScale());
        suites.put("drip-heap", new DripHeap());
        suites.put("drip-http", new HttpCalls());
        suites.put("tuple-space", new TupleSpaceTake());
        suites.put("soak", new Soak());
        return suites;
    }
}
