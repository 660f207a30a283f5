package dev.tsubu.bench.scale;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.IndexedUserTable;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Makes one bulk call on a table and on one a tenth its size, and compares the rows that each handles a second. */
public final class Scaling implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        int many = bench.size(1_000_000, 200_000, 2_000);
        List<User> users = Samples.first(many, Samples::user);
        List<User> tenth = users.subList(0, many / 10);
        for (Store store : Store.values()) {
            for (BulkCall call : BulkCall.values()) {
                String work = call.title + ", " + store.title;
                if (bench.wants(work)) {
                    Measure small = () -> call.rowsPerSecond(bench, store, tenth);
                    // Only the small table warms up the compiler, to save time.
                    small.take();
                    bench.compare(
                                    work,
                                    Unit.PER_SECOND,
                                    Store.rows(many),
                                    () -> call.rowsPerSecond(bench, store, users))
                            .against(Store.rows(tenth.size()), small)
                            .atMost(0, call == BulkCall.REBUILD ? 1 : 2)
                            .run();
                }
            }
        }
    }

    private enum BulkCall {
        PUT_ALL("putAll"),
        GET_ALL("getAll"),
        SCAN("scan"),
        REBUILD("rebuild of two indexes");

        final String title;

        BulkCall(String title) {
            this.title = title;
        }

        double rowsPerSecond(Bench bench, Store store, List<User> users) throws IOException {
            try (Store.Opened opened = store.open(bench)) {
                UserTable table = UserTable.open(opened.mapper());
                if (this != PUT_ALL) {
                    table.putAll(users);
                }
                List<Long> ids = users.stream().map(User::id).toList();
                long start = System.nanoTime();
                long done = switch (this) {
                    case PUT_ALL -> table.putAll(users).size();
                    case GET_ALL -> countRight(table.getAll(ids).values().stream(), users);
                    case SCAN -> countRight(table.scan(), users);
                    case REBUILD ->
                        IndexedUserTable.open(opened.mapper()).rebuildIndexes().changed();
                };
                double seconds = Bench.secondsSince(start);
                Bench.check(done == users.size(), title + " handled " + done + " of " + users.size() + " rows");
                return done / seconds;
            }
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
