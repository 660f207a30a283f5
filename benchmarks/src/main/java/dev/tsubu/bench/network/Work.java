package dev.tsubu.bench.network;

import java.util.Map;

/** One job done in two ways, each on keys of its own. Any thread may call either. */
interface Work {
    void throughTsubu();

    void throughJedis();

    /** Returns further ways to do it with Jedis, by name. */
    default Map<String, Runnable> otherPeers() {
        return Map.of();
    }

    /** Throws unless the store holds what all calls so far should have left. */
    void check();
}
