package dev.tsubu.it.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Committed steps that read lists and append a mark of their own to some. The final lists give the order of writes. */
final class History {
    record Step(int mark, Map<Integer, List<Integer>> read, Set<Integer> appendedTo) {}

    private final Queue<Step> steps = new ConcurrentLinkedQueue<>();

    void add(Step step) {
        steps.add(step);
    }

    /** Fails unless the steps, taken one at a time in some order, read what they did and leave these lists. */
    void assertSerializable(Map<Integer, List<Integer>> end) {
        Map<Integer, Set<Integer>> before = new HashMap<>();
        steps.forEach(step -> before.put(step.mark(), new HashSet<>()));
        end.forEach((row, marks) -> assertThat(marks)
                .as("the appends to row %d", row)
                .containsExactlyInAnyOrderElementsOf(steps.stream()
                        .filter(step -> step.appendedTo().contains(row))
                        .map(Step::mark)
                        .toList()));
        for (Step step : steps) {
            step.read().forEach((row, seen) -> {
                List<Integer> marks = end.get(row);
                assertThat(marks.subList(0, seen.size())).isEqualTo(seen);
                // It follows the last append that it saw, and comes before the first that it did not.
                if (!seen.isEmpty()) {
                    before.get(step.mark()).add(marks.get(seen.size() - 1));
                }
                if (seen.size() < marks.size() && marks.get(seen.size()) != step.mark()) {
                    before.get(marks.get(seen.size())).add(step.mark());
                }
            });
        }
        boolean progress = true;
        while (progress) {
            progress = before.values().removeIf(earlier -> Collections.disjoint(before.keySet(), earlier));
        }
        assertThat(before.keySet()).as("steps that fit no serial order").isEmpty();
    }
}
