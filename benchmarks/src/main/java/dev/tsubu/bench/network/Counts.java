package dev.tsubu.bench.network;

import dev.tsubu.Counters;
import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import java.util.concurrent.atomic.LongAdder;
import redis.clients.jedis.RedisClient;

/** Adds 1 to one number, from all threads. */
final class Counts implements Work {
    private final Counters counters;
    private final RedisClient jedis;
    private final LongAdder calls = new LongAdder();

    Counts(Mapper mapper, RedisClient jedis) {
        counters = mapper.counters("hits");
        this.jedis = jedis;
    }

    @Override
    public void throughTsubu() {
        counters.add("home", 1);
        calls.increment();
    }

    @Override
    public void throughJedis() {
        jedis.incr("j:hits:home");
        calls.increment();
    }

    @Override
    public void check() {
        Bench.check(counters.get("home") + jedis.incrBy("j:hits:home", 0) == calls.sum(), "a count is wrong");
    }
}
