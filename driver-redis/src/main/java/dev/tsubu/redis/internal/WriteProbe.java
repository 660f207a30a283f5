package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Script;
import dev.tsubu.spi.Deadline;
import java.util.List;

/** Has each master run the commands that rows and indexes need, on a key that is gone again in the same step. */
final class WriteProbe {
    /**
     * Takes whether to try the commands of indexes. SET comes first, since a full Redis refuses only a script's first
     * write. Each command that leaves the key without an expiry follows one that has shown that it can be removed.
     */
    private static final Script PROBE = new Script("""
            local key = KEYS[1]
            redis.call('SET', key, '', 'PX', 1000)
            redis.call('GET', key)
            redis.call('MGET', key)
            redis.call('EXISTS', key)
            redis.call('DEL', key)
            redis.call('MSET', key, '')
            redis.call('DEL', key)
            if ARGV[1] == 'true' then
              redis.call('ZRANGEBYLEX', key, '-', '+')
              redis.call('ZREVRANGEBYLEX', key, '+', '-')
              redis.call('ZREM', key, '')
              redis.call('ZADD', key, 0, '')
              redis.call('ZREM', key, '')
            end
            return 1""");

    private WriteProbe() {}

    static void run(RedisClient client, byte[] key, boolean withSets, Deadline deadline) {
        List<byte[]> keys = Commits.hasHashTag(key)
                ? List.of(key)
                : Failures.translating(() -> client.keyOnEachMaster(key, deadline::remainingNanos));
        List<Command> probes = keys.stream()
                .map(each -> Command.script(PROBE, true, new byte[][] {each}, Command.bytes(String.valueOf(withSets))))
                .toList();
        client.run(probes, deadline::remainingNanos);
        probes.forEach(Failures::resultOf);
    }
}
