package dev.tsubu.bench.scale;

import dev.tsubu.Mapper;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * An older release reverses a list whose elements have a newer field, in a long list and in a short one. It measures the
 * time for each element, which should be about the same in both.
 */
public final class Merges implements Suite {
    private static final int FEW = 1_000;

    @Model(realName = "log")
    record Older(@Key long id, @Column(rename = 1) List<Line> lines) {}

    @Model(realName = "log")
    record Newer(@Key long id, @Column(rename = 1) List<NotedLine> lines) {}

    @Embeddable
    record Line(@Column(rename = 1) int number) {}

    @Embeddable
    record NotedLine(
            @Column(rename = 1) int number,
            @Column(rename = 2) int note) {}

    @Override
    public void run(Bench bench) throws Exception {
        int many = bench.size(100_000, 100_000, 2_000);
        try (Mapper mapper = Mapper.open("memory:?timeout=60s")) {
            bench.compare(
                            "merge of a changed list, for each element",
                            Unit.NANOSECONDS,
                            elements(many),
                            reversals(mapper, many, 1))
                    .against(elements(FEW), reversals(mapper, FEW, many / FEW))
                    .run();
        }
    }

    private static String elements(int size) {
        return String.format(Locale.ROOT, "%,d elements", size);
    }

    private static Measure reversals(Mapper mapper, long size, int times) {
        Merges_OlderTable older = Merges_OlderTable.open(mapper);
        Merges_NewerTable newer = Merges_NewerTable.open(mapper);
        newer.put(new Newer(
                size,
                IntStream.range(0, (int) size)
                        .mapToObj(n -> new NotedLine(n, n + 1))
                        .toList()));
        return () -> {
            long start = System.nanoTime();
            for (int i = 0; i < times; i++) {
                older.update(size, Merges::reversed);
            }
            double nanos = System.nanoTime() - start;
            List<NotedLine> lines = newer.get(size).orElseThrow().lines();
            Bench.check(
                    lines.size() == size && lines.stream().allMatch(line -> line.note() == line.number() + 1),
                    "an element lost its newer field");
            return nanos / times / size;
        };
    }

    private static Older reversed(Older row) {
        List<Line> lines = new ArrayList<>(row.lines());
        Collections.reverse(lines);
        return new Older(row.id(), lines);
    }
}
