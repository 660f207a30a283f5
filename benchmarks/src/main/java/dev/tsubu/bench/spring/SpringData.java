package dev.tsubu.bench.spring;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.IndexedUserTable;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import dev.tsubu.testkit.TestServer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/** Memory and indexes of a table beside a Spring Data Redis repository of the same record, each on a Redis of its own. */
public final class SpringData implements Suite {
    /** The name of the peer. */
    public static final String PEER = "Spring Data";

    private static final Pattern USED_MEMORY = Pattern.compile("used_memory:(\\d+)");

    @Override
    public void run(Bench bench) throws Exception {
        try (TestServer ours = Cores.apart(TestServer.redis());
                TestServer theirs = Cores.apart(TestServer.redis());
                Mapper mapper = Mapper.open(ours.uri());
                var spring = Repositories.start(theirs.port())) {
            Repositories.Users users = spring.getBean(Repositories.Users.class);
            int rows = bench.size(20_000, 5_000, 1_000);
            bench.compare(
                            "Redis memory for a row",
                            Unit.BYTES,
                            "Tsubu",
                            () -> memory(ours, rows, UserTable.open(mapper)::put))
                    .against(PEER, () -> memory(theirs, rows, users::save))
                    .atMost(0, 1)
                    .run();
            try (Mapper apart = Mapper.open(ours.uri() + "?namespace=i")) {
                compareIndexed(bench, IndexedUserTable.open(apart), spring.getBean(Repositories.IndexedUsers.class));
            }
        }
    }

    private static void compareIndexed(Bench bench, IndexedUserTable table, Repositories.IndexedUsers repository)
            throws Exception {
        var tsubu = new IndexedCalls(
                table::put,
                table::findByEmail,
                org -> table.findByOrg(org).stream().toList());
        var spring = new IndexedCalls(repository::save, repository::findByEmail, repository::findByOrg);
        tsubu.fill();
        spring.fill();
        Map<String, ObjIntConsumer<IndexedCalls>> calls = new LinkedHashMap<>();
        calls.put("find by a unique column", IndexedCalls::findByEmail);
        calls.put("find " + Samples.ORG_SIZE + " rows by an index", IndexedCalls::findByOrg);
        calls.put("indexed put, one indexed value changed", IndexedCalls::move);
        calls.put("indexed put, new row", IndexedCalls::putNew);
        for (var call : calls.entrySet()) {
            bench.compare(
                            call.getKey(),
                            Unit.PER_SECOND,
                            "Tsubu",
                            bench.load(1, n -> call.getValue().accept(tsubu, n)))
                    .against(PEER, bench.load(1, n -> call.getValue().accept(spring, n)))
                    .run();
        }
    }

    private static double memory(TestServer server, int rows, Consumer<User> put) {
        try (Jedis admin = new Jedis("127.0.0.1", server.port())) {
            // The first row pays for the connection and for the statistics of each command.
            put.accept(Samples.user(rows));
            usedMemory(admin);
            long before = usedMemory(admin);
            Samples.first(rows, Samples::user).forEach(put);
            Bench.check(admin.dbSize() > rows, "rows are missing");
            return (double) (usedMemory(admin) - before) / rows;
        }
    }

    private static long usedMemory(Jedis admin) {
        return Long.parseLong(USED_MEMORY
                .matcher(admin.info("memory"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
