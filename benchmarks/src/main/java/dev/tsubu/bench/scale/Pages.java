package dev.tsubu.bench.scale;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Reads a page of 100 rows from a random place in a large group and in a small one, each in a store of its own. */
public final class Pages implements Suite {
    private static final String TOPIC = "news";
    private static final int PAGE = 100;
    private static final int FEW = 1_000;

    @Override
    public void run(Bench bench) throws Exception {
        int many = bench.size(1_000_000, 100_000, 2_000);
        for (Store store : Store.values()) {
            String whole = "page of 100, " + store.title;
            String thinned = whole + ", after deleting all but 1,000";
            boolean thin = store == Store.DRIP && bench.wants(thinned);
            if (!bench.wants(whole) && !thin) {
                continue;
            }
            try (Store.Opened large = store.open(bench);
                    Store.Opened small = store.open(bench)) {
                PostTable posts = fill(large, many);
                Measure fromFew = pages(bench, fill(small, FEW), FEW, 1);
                bench.compare(whole, Unit.PER_SECOND, Store.rows(many), pages(bench, posts, many, 1))
                        .against(Store.rows(FEW), fromFew)
                        .run();
                if (thin) {
                    int step = many / FEW;
                    posts.deleteAll(LongStream.range(0, many)
                            .filter(id -> id % step != 0)
                            .boxed()
                            .toList());
                    bench.compare(thinned, Unit.PER_SECOND, Store.rows(many), pages(bench, posts, FEW, step))
                            .against(Store.rows(FEW), fromFew)
                            .run();
                }
            }
        }
    }

    private static PostTable fill(Store.Opened store, int rows) {
        PostTable posts = PostTable.open(store.mapper());
        posts.putAll(Samples.first(rows, n -> new Post(n, TOPIC, n)));
        return posts;
    }

    /** Measures pages of a group whose {@code rows} ranks are {@code step} apart. */
    private static Measure pages(Bench bench, PostTable posts, int rows, int step) {
        return bench.load(1, n -> {
            int first = new SplittableRandom(n).nextInt(rows - PAGE + 1);
            List<Post> page = posts.findByTopic(TOPIC)
                    .range(first * step, null)
                    .page(PAGE, null)
                    .rows();
            for (int i = 0; i < PAGE; i++) {
                Bench.check(page.get(i).rank() == (first + i) * step, "a page has the wrong row");
            }
        });
    }
}
