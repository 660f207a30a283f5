package dev.tsubu.bench.scale;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Measure;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What {@link Queries} asks of a table of players. */
enum Question {
    COUNT("count"),
    RANK("a player's rank"),
    NEWEST("the newest 20"),
    PAGE("a page of 100");

    private static final int NEWEST_ROWS = 20;
    private static final int PAGE_ROWS = 100;

    private final String title;

    Question(String title) {
        this.title = title;
    }

    String on(String store) {
        return title + ", " + store;
    }

    /** Measures it on a table of that many rows, whose scores go from 0 in steps of {@code step}. */
    Measure measure(Bench bench, PlayerTable players, int rows, int step) {
        String wrong = title + " is wrong";
        return bench.load(1, n -> Bench.check(isAnswered(players, rows, step, new SplittableRandom(n)), wrong));
    }

    private boolean isAnswered(PlayerTable players, int rows, int step, SplittableRandom random) {
        return switch (this) {
            case COUNT -> players.count() == rows;
            case RANK -> {
                int place = random.nextInt(rows);
                yield players.orderedByScore().range(place * step + 1, null).count() + 1 == rows - place;
            }
            case NEWEST -> {
                List<Player> page = players.orderedByScore()
                        .descending()
                        .page(NEWEST_ROWS, null)
                        .rows();
                yield hasScores(page, NEWEST_ROWS, (rows - 1) * step, -step);
            }
            case PAGE -> {
                int first = random.nextInt(rows - PAGE_ROWS + 1) * step;
                List<Player> page = players.orderedByScore()
                        .range(first, null)
                        .page(PAGE_ROWS, null)
                        .rows();
                yield hasScores(page, PAGE_ROWS, first, step);
            }
        };
    }

    private static boolean hasScores(List<Player> page, int size, int first, int step) {
        return page.size() == size
                && IntStream.range(0, size).allMatch(i -> page.get(i).score() == first + i * step);
    }
}
