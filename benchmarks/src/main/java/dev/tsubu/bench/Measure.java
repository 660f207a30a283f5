package dev.tsubu.bench;

/** One contender's turn in a round. */
public interface Measure {
    /** Does the work, checks its result, and returns what it measured in the comparison's unit. */
    double take() throws Exception;
}
