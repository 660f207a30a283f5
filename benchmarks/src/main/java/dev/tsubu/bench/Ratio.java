package dev.tsubu.bench;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A subject beside one peer, round by round. A ratio above 1 is always in the subject's favour. */
public record Ratio(String work, Unit unit, Side subject, Side peer) {
    /** Rounds differ by more than this, so a smaller lead is a tie. */
    private static final double TIE = 0.05;

    /** A contender and what it measured in each round. */
    public record Side(String name, List<Double> rounds) {
        double median() {
            List<Double> sorted = rounds.stream().sorted().toList();
            return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        }
    }

    /** Returns the quotient of the two medians as they are printed. */
    double value() {
        return unit.advantage(
                Unit.round(subject.median()).doubleValue(),
                Unit.round(peer.median()).doubleValue());
    }

    /** Tells whether the peer is another library. Else it is Tsubu too, such as a small table beside a large one. */
    boolean isAgainstAnother() {
        return List.of("Tsubu", "Drip").contains(subject.name());
    }

    boolean peerWins() {
        return isAgainstAnother() && value() < 1 - TIE;
    }

    /** Returns the ratios of the single rounds. */
    DoubleSummaryStatistics byRound() {
        return IntStream.range(0, subject.rounds().size())
                .mapToDouble(i ->
                        unit.advantage(subject.rounds().get(i), peer.rounds().get(i)))
                .summaryStatistics();
    }

    /** Returns the lowest and the highest round. */
    String spread() {
        return digits(byRound().getMin()) + "–" + digits(byRound().getMax());
    }

    /** Returns a ratio to about three digits. */
    static String digits(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.2f" : ratio < 100 ? "%.1f" : "%,.0f", ratio);
    }

    String describe(Side side) {
        return side.name() + ": " + unit.format(side.median());
    }

    String summary() {
        return String.format(
                "%-44s %s; %s; %s× (%s)", work, describe(subject), describe(peer), digits(value()), spread());
    }
}
