package dev.tsubu.bench.network;

import static java.util.Objects.requireNonNull;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.Samples;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.util.SafeEncoder;

/** Moves 1 between two accounts that are picked at random, and starts again if either has changed meanwhile. */
final class Transfers implements Work {
    private static final int ACCOUNTS = 1_000;
    private static final long BALANCE = 10_000;
    private static final List<String> KEYS = Samples.first(ACCOUNTS, id -> "j:account:" + id);

    private final Mapper mapper;
    private final AccountTable accounts;
    private final RedisClient jedis;

    Transfers(Mapper mapper, RedisClient jedis) {
        this.mapper = mapper;
        accounts = AccountTable.open(mapper);
        this.jedis = jedis;
        accounts.putAll(Samples.first(ACCOUNTS, id -> new Account(id, BALANCE)));
        jedis.mset(KEYS.stream()
                .flatMap(key -> List.of(key, Long.toString(BALANCE)).stream())
                .toArray(String[]::new));
    }

    @Override
    public void throughTsubu() {
        List<Integer> pair = pair();
        mapper.useTransaction(tx -> {
            Map<Integer, Account> read = tx.getAll(accounts, pair);
            tx.put(accounts, requireNonNull(read.get(pair.get(0))).plus(-1));
            tx.put(accounts, requireNonNull(read.get(pair.get(1))).plus(1));
        });
    }

    @Override
    public void throughJedis() {
        List<Integer> pair = pair();
        String from = KEYS.get(pair.get(0));
        String to = KEYS.get(pair.get(1));
        try (Jedis one = new Jedis(jedis.getPool().getResource())) {
            Transaction multi;
            do {
                one.watch(from, to);
                List<byte[]> read = one.mget(SafeEncoder.encodeMany(from, to));
                multi = one.multi();
                multi.mset(from, plus(read.get(0), -1), to, plus(read.get(1), 1));
            } while (multi.exec() == null);
        }
    }

    @Override
    public Map<String, Runnable> otherPeers() {
        return Map.of("the same commands, pipelined by hand", this::pipelined);
    }

    /** Takes two round trips, the fewest that it can: WATCH goes with MGET, and MULTI with all up to EXEC. */
    private void pipelined() {
        List<Integer> pair = pair();
        String from = KEYS.get(pair.get(0));
        String to = KEYS.get(pair.get(1));
        try (Connection connection = jedis.getPool().getResource()) {
            do {
                connection.sendCommand(Command.WATCH, from, to);
                connection.sendCommand(Command.MGET, from, to);
                List<?> read = (List<?>) connection.getMany(2).get(1);
                connection.sendCommand(Command.MULTI);
                connection.sendCommand(Command.MSET, from, plus(read.get(0), -1), to, plus(read.get(1), 1));
                connection.sendCommand(Command.EXEC);
            } while (connection.getMany(3).get(2) == null);
        }
    }

    @Override
    public void check() {
        long inTable = accounts.getAll(Samples.first(ACCOUNTS, id -> id)).values().stream()
                .mapToLong(Account::balance)
                .sum();
        long raw = jedis.mget(KEYS.toArray(String[]::new)).stream()
                .mapToLong(Long::parseLong)
                .sum();
        Bench.check(inTable == ACCOUNTS * BALANCE && raw == inTable, "a total has changed");
    }

    private static List<Integer> pair() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int from = random.nextInt(ACCOUNTS);
        return List.of(from, (from + random.nextInt(1, ACCOUNTS)) % ACCOUNTS);
    }

    private static String plus(Object balance, long amount) {
        return Long.toString(Long.parseLong(SafeEncoder.encode((byte[]) balance)) + amount);
    }
}
