package dev.tsubu.bench;

import org.jspecify.annotations.Nullable;

/**
 * A measurement that has no peer.
 *
 * @param target the worst value aimed for, or null if the figure is only reported
 */
public record Figure(
        String work, Unit unit, double value, @Nullable Double target) {
    public boolean missesTarget() {
        return target != null && (unit == Unit.PER_SECOND ? value < target : value > target);
    }

    String summary() {
        return String.format(
                "%-44s %s%s",
                work,
                unit.format(value),
                target == null ? "" : ", target " + unit.format(target) + (missesTarget() ? " MISSED" : " met"));
    }
}
