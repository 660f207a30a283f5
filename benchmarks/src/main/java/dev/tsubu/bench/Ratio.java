package dev.tsubu.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A subject beside one peer, round by round. A ratio above 1 is always in the subject's favour.
 *
 * @param target the least ratio aimed for, or null if the peer is only reported
 */
public record Ratio(
        String work,
        Unit unit,
        Side subject,
        Side peer,
        @Nullable Double target) {
    /** A contender and what it measured in each round. */
    public record Side(String name, List<Double> rounds) {
        public double median() {
            return medianOf(rounds);
        }
    }

    /** Returns the median of the rounds' ratios, which a slow spell of the machine moves less than it moves a side. */
    public double median() {
        return medianOf(byRound());
    }

    public double lowest() {
        return byRound().get(0);
    }

    public double highest() {
        return byRound().get(subject.rounds().size() - 1);
    }

    public boolean missesTarget() {
        return target != null && median() < target;
    }

    /** Returns the lowest and the highest round. */
    public String spread() {
        return digits(lowest()) + "–" + digits(highest());
    }

    /** Returns a ratio to about three digits. */
    public static String digits(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.2f" : "%.1f", ratio);
    }

    String summary() {
        return String.format(
                "%-44s %s %s, %s %s: %s× (%s)%s",
                work,
                subject.name(),
                unit.format(subject.median()),
                peer.name(),
                unit.format(peer.median()),
                digits(median()),
                spread(),
                target == null ? "" : ", target " + digits(target) + (missesTarget() ? " MISSED" : " met"));
    }

    private List<Double> byRound() {
        return IntStream.range(0, subject.rounds().size())
                .mapToObj(i ->
                        unit.advantage(subject.rounds().get(i), peer.rounds().get(i)))
                .sorted()
                .toList();
    }

    private static double medianOf(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
