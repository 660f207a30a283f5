package dev.tsubu.bench.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.IndexedUser;
import dev.tsubu.bench.rows.IndexedUserTable;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import redis.clients.jedis.RedisClient;

/** Inserts new rows that have a unique index and an ordered one. */
final class Inserts implements Work {
    private static final String INSERT = """
            if redis.call('EXISTS', KEYS[1], KEYS[2]) > 0 then return 0 end
            redis.call('SET', KEYS[1], ARGV[1])
            redis.call('SET', KEYS[2], ARGV[2])
            return redis.call('ZADD', KEYS[3], ARGV[3], ARGV[2])""";

    private final IndexedUserTable users;
    private final RedisClient jedis;
    private final byte[] digest;
    private final AtomicInteger inTable = new AtomicInteger();
    private final AtomicInteger byScript = new AtomicInteger();

    Inserts(Mapper mapper, RedisClient jedis) {
        users = IndexedUserTable.open(mapper);
        this.jedis = jedis;
        digest = bytes(jedis.scriptLoad(INSERT));
        // The first write starts the table's indexes.
        throughTsubu();
    }

    @Override
    public void throughTsubu() {
        users.insert(row(inTable.getAndIncrement()));
    }

    @Override
    public void throughJedis() {
        IndexedUser user = row(byScript.getAndIncrement());
        Object added = jedis.evalsha(
                digest,
                List.of(bytes("j:u:" + user.id()), bytes("j:email:" + user.email()), bytes("j:org:" + user.org())),
                List.of(IndexedUserTable.SCHEMA.encode(user), bytes(user.id()), bytes(user.age())));
        Bench.check(added.equals(1L), "the script refused a new row");
    }

    @Override
    public void check() {
        IndexedUser last = row(inTable.get() - 1);
        Bench.check(users.findByEmail(last.email()).orElseThrow().equals(last), "the email found another row");
        Bench.check(users.findByOrg(last.org()).stream().anyMatch(last::equals), "the org lacks its last row");
    }

    private static IndexedUser row(int n) {
        User user = Samples.user(n);
        return IndexedUser.of(user, user.org());
    }

    private static byte[] bytes(Object text) {
        return text.toString().getBytes(UTF_8);
    }
}
