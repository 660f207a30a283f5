package dev.tsubu.bench.scale;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;

/** Asks a large table and a small one, each in a store of its own, the same {@link Question}s. */
public final class Queries implements Suite {
    private static final int FEW = 1_000;
    private static final int LOADED_AT_ONCE = 20_000;
    private static final List<Question> NEWEST = List.of(Question.NEWEST);
    private static final String THINNED = Question.PAGE.on("Drip, after deleting all but 1,000");

    @Override
    public void run(Bench bench) throws Exception {
        List<Question> all = List.of(Question.values());
        if (wants(bench, "Redis", all)) {
            try (TestServer large = Cores.apart(TestServer.redis());
                    TestServer small = Cores.apart(TestServer.redis());
                    Tables tables = new Tables(bench, large.uri(), small.uri())) {
                tables.compare("Redis", all);
            }
        }
        if (wants(bench, "cluster", NEWEST)) {
            // Clusters are slow to start, so the two tables share one.
            try (RedisCluster cluster = Cores.apart(RedisCluster.start(3, 0));
                    Tables tables = new Tables(
                            bench, cluster.uri() + "?namespace=large/", cluster.uri() + "?namespace=small/")) {
                tables.compare("cluster", NEWEST);
            }
        }
        List<Question> pages = List.of(Question.NEWEST, Question.PAGE);
        if (wants(bench, "Drip", pages) || bench.wants(THINNED)) {
            try (Tables tables = new Tables(bench, newDrip(bench), newDrip(bench))) {
                tables.compare("Drip", pages);
                tables.compareThinned();
            }
        }
        if (wants(bench, "memory", NEWEST)) {
            try (Tables tables = new Tables(bench, "memory:", "memory:")) {
                tables.compare("memory", NEWEST);
            }
        }
    }

    private static boolean wants(Bench bench, String store, List<Question> questions) {
        return questions.stream().anyMatch(question -> bench.wants(question.on(store)));
    }

    private static String newDrip(Bench bench) throws IOException {
        return "drip:" + bench.directory() + "?sync=os";
    }

    /** The large table and the small one. */
    private static final class Tables implements AutoCloseable {
        private final Bench bench;
        private final int many;
        private final Mapper large;
        private final Mapper small;

        Tables(Bench bench, String largeUri, String smallUri) {
            this.bench = bench;
            many = bench.size(1_000_000, 100_000, 2_000);
            large = fill(largeUri, many);
            small = fill(smallUri, FEW);
        }

        void compare(String store, List<Question> questions) throws Exception {
            for (Question question : questions) {
                compare(question.on(store), question, question.measure(bench, PlayerTable.open(large), many, 1));
            }
        }

        /** Shows whether a page has to step over what was deleted. */
        void compareThinned() throws Exception {
            if (bench.wants(THINNED)) {
                int step = many / FEW;
                PlayerTable players = PlayerTable.open(large);
                players.deleteAll(LongStream.range(0, many)
                        .filter(id -> id % step != 0)
                        .boxed()
                        .toList());
                compare(THINNED, Question.PAGE, Question.PAGE.measure(bench, players, FEW, step));
            }
        }

        @Override
        public void close() {
            large.close();
            small.close();
        }

        private void compare(String work, Question question, Measure onLarge) throws Exception {
            bench.compare(work, Unit.PER_SECOND, Scaling.rows(many), onLarge)
                    .against(Scaling.rows(FEW), question.measure(bench, PlayerTable.open(small), FEW, 1))
                    .run();
        }

        /**
         * Returns a mapper on a new table. The mapper that starts an index checks all rows some seconds later, which
         * would be measured too; so where the store outlives it, another one starts the index.
         */
        private static Mapper fill(String uri, int rows) {
            try (Mapper starter = Mapper.open(uri)) {
                Bench.check(PlayerTable.open(starter).orderedByScore().first().isEmpty(), "the table is not new");
            }
            Mapper mapper = Mapper.open(uri);
            PlayerTable players = PlayerTable.open(mapper);
            for (int done = 0; done < rows; done += LOADED_AT_ONCE) {
                int from = done;
                players.putAll(
                        Samples.first(Math.min(LOADED_AT_ONCE, rows - from), n -> new Player(from + n, from + n)));
            }
            return mapper;
        }
    }
}
