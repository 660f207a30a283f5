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
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Asks a large table and a small one, each in a store of its own, for a count, a rank and the newest rows. */
public final class Queries implements Suite {
    private static final int FEW = 1_000;
    private static final int PAGE = 20;
    private static final int LOADED_AT_ONCE = 20_000;

    @Override
    public void run(Bench bench) throws Exception {
        int many = bench.size(1_000_000, 100_000, 1_500);
        if (Stream.of(Question.values()).anyMatch(question -> bench.wants(question.on("Redis")))) {
            try (TestServer large = Cores.apart(TestServer.redis());
                    TestServer small = Cores.apart(TestServer.redis())) {
                compare(bench, "Redis", large.uri(), small.uri(), many, Question.values());
            }
        }
        if (bench.wants(Question.NEWEST.on("Redis Cluster"))) {
            // Clusters are slow to start, so the two tables share one.
            try (RedisCluster cluster = Cores.apart(RedisCluster.start(3, 0))) {
                String uri = cluster.uri() + "?namespace=";
                compare(bench, "Redis Cluster", uri + "large/", uri + "small/", many, Question.NEWEST);
            }
        }
        if (bench.wants(Question.NEWEST.on("Drip"))) {
            compare(bench, "Drip", newDrip(bench), newDrip(bench), many, Question.NEWEST);
        }
        if (bench.wants(Question.NEWEST.on("memory"))) {
            compare(bench, "memory", "memory:", "memory:", many, Question.NEWEST);
        }
    }

    private static String newDrip(Bench bench) throws IOException {
        return "drip:" + bench.directory() + "?sync=os";
    }

    private static void compare(
            Bench bench, String store, String largeUri, String smallUri, int many, Question... questions)
            throws Exception {
        try (Mapper large = fill(largeUri, many);
                Mapper small = fill(smallUri, FEW)) {
            for (Question question : questions) {
                bench.compare(
                                question.on(store),
                                Unit.PER_SECOND,
                                Store.rows(many),
                                question.measure(bench, large, many))
                        .against(Store.rows(FEW), question.measure(bench, small, FEW))
                        .run();
            }
        }
    }

    /**
     * Returns a mapper on a new table. The mapper that starts an index checks all rows some seconds later, which would be
     * measured too; so where the store outlives it, another one starts the index.
     */
    private static Mapper fill(String uri, int rows) {
        try (Mapper starter = Mapper.open(uri)) {
            Bench.check(PlayerTable.open(starter).orderedByScore().first().isEmpty(), "the table is not new");
        }
        Mapper mapper = Mapper.open(uri);
        PlayerTable players = PlayerTable.open(mapper);
        for (int done = 0; done < rows; done += LOADED_AT_ONCE) {
            int from = done;
            players.putAll(Samples.first(Math.min(LOADED_AT_ONCE, rows - from), n -> new Player(from + n, from + n)));
        }
        return mapper;
    }

    private enum Question {
        COUNT("count"),
        RANK("a player's rank"),
        NEWEST("the newest 20");

        private final String title;

        Question(String title) {
            this.title = title;
        }

        String on(String store) {
            return title + ", " + store;
        }

        Measure measure(Bench bench, Mapper mapper, int rows) {
            PlayerTable players = PlayerTable.open(mapper);
            return bench.load(1, n -> Bench.check(isAnswered(players, rows, n), title + " is wrong"));
        }

        private boolean isAnswered(PlayerTable players, int rows, long seed) {
            return switch (this) {
                case COUNT -> players.count() == rows;
                case RANK -> {
                    int score = new SplittableRandom(seed).nextInt(rows);
                    yield players.orderedByScore().range(score + 1, null).count() + 1 == rows - score;
                }
                case NEWEST -> {
                    List<Player> newest = players.orderedByScore()
                            .descending()
                            .page(PAGE, null)
                            .rows();
                    yield newest.get(0).score() == rows - 1
                            && newest.get(PAGE - 1).score() == rows - PAGE;
                }
            };
        }
    }
}
