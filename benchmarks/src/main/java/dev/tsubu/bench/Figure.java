package dev.tsubu.bench;

/** A measurement that has no peer. */
public record Figure(String work, Unit unit, double value) {
    String summary() {
        return String.format("%-44s %s", work, unit.format(value));
    }
}
