package dev.tsubu.bench.scale;

import static java.util.Objects.requireNonNull;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.IndexedUserTable;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import dev.tsubu.testkit.TestServer;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Makes each bulk call on a table and on one a tenth its size, and compares the rows that each handles a second. */
public final class Scaling implements Suite {
    /** Makes the calls in an empty store, and returns their rates. */
    private interface Store {
        Map<BulkCall, Double> rates(List<User> users) throws Exception;
    }

    @Override
    public void run(Bench bench) throws Exception {
        compare(bench, "Redis", users -> {
            try (TestServer server = TestServer.redis()) {
                return rates(server.uri(), users);
            }
        });
        // Drip does not sync, as Redis here saves nothing, so no disk hides the mapper's cost.
        compare(bench, "Drip", users -> rates("drip:" + bench.directory() + "?sync=os", users));
    }

    private static void compare(Bench bench, String title, Store store) throws Exception {
        if (Stream.of(BulkCall.values()).noneMatch(call -> bench.wants(call.on(title)))) {
            return;
        }
        List<User> users = Samples.first(bench.size(500_000, 200_000, 2_000), Samples::user);
        List<User> tenth = users.subList(0, users.size() / 10);
        // Only the small table warms up the compiler, to save time.
        store.rates(tenth);
        Map<BulkCall, Double> large = store.rates(users);
        Map<BulkCall, Double> small = store.rates(tenth);
        for (BulkCall call : BulkCall.values()) {
            bench.compare(call.on(title), Unit.PER_SECOND, rows(users.size()), () -> requireNonNull(large.get(call)))
                    .against(rows(tenth.size()), () -> requireNonNull(small.get(call)))
                    .atMost(0, 1)
                    .run();
        }
    }

    static String rows(int count) {
        return String.format(Locale.ROOT, "%,d rows", count);
    }

    private static Map<BulkCall, Double> rates(String uri, List<User> users) {
        try (Mapper mapper = Mapper.open(uri)) {
            Map<BulkCall, Double> rates = new EnumMap<>(BulkCall.class);
            for (BulkCall call : BulkCall.values()) {
                rates.put(call, call.rowsPerSecond(mapper, users));
            }
            return rates;
        }
    }

    /** Each works on what the one before has left. */
    private enum BulkCall {
        PUT_ALL("putAll"),
        GET_ALL("getAll"),
        SCAN("scan"),
        REBUILD("rebuild of two indexes");

        private final String title;

        BulkCall(String title) {
            this.title = title;
        }

        String on(String store) {
            return title + ", " + store;
        }

        double rowsPerSecond(Mapper mapper, List<User> users) {
            UserTable table = UserTable.open(mapper);
            List<Long> ids = users.stream().map(User::id).toList();
            long start = System.nanoTime();
            long done = switch (this) {
                case PUT_ALL -> table.putAll(users).size();
                case GET_ALL -> countRight(table.getAll(ids).values().stream(), users);
                case SCAN -> countRight(table.scan(), users);
                case REBUILD -> IndexedUserTable.open(mapper).rebuildIndexes().changed();
            };
            double seconds = Bench.secondsSince(start);
            Bench.check(done == users.size(), title + " handled " + done + " of " + users.size() + " rows");
            return done / seconds;
        }

        /** Counts the distinct rows that are as they were stored. */
        private static int countRight(Stream<User> found, List<User> users) {
            BitSet seen = new BitSet(users.size());
            found.forEach(user -> {
                int n = (int) user.id() - 1;
                seen.set(n, user.equals(users.get(n)));
            });
            return seen.cardinality();
        }
    }
}
