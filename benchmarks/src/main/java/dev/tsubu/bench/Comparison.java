package dev.tsubu.bench;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of work done by a subject and its peers in turn, so that all meet the same state of the machine. */
public final class Comparison {
    private static final double QUIET_SHARE = 0.05;

    private final Bench bench;
    private final String work;
    private final Unit unit;
    private final List<Contender> contenders = new ArrayList<>();
    private int warmUps;
    private int rounds;

    private record Contender(String name, @Nullable Double target, Measure measure, List<Double> rounds) {
        Ratio.Side side() {
            return new Ratio.Side(name, List.copyOf(rounds));
        }
    }

    Comparison(Bench bench, String work, Unit unit, String subject, Measure measure) {
        this.bench = bench;
        this.work = work;
        this.unit = unit;
        this.warmUps = bench.effort().mostWarmUps;
        this.rounds = bench.effort().rounds;
        add(subject, null, measure);
    }

    /** Adds a peer that the subject should beat {@code target} times; "at most twice as slow" is 0.5. */
    public Comparison against(String peer, double target, Measure measure) {
        return add(peer, target, measure);
    }

    /** Adds a peer that is only reported. */
    public Comparison against(String peer, Measure measure) {
        return add(peer, null, measure);
    }

    /** Caps the rounds that are thrown away and those that count, for measures that take long. */
    public Comparison atMost(int warmUps, int rounds) {
        this.warmUps = Math.min(this.warmUps, warmUps);
        this.rounds = Math.min(this.rounds, rounds);
        return this;
    }

    /** Measures and records a ratio for each peer, unless the run leaves this work out. */
    public void run() throws Exception {
        if (!bench.wants(work)) {
            return;
        }
        warmUp();
        for (int round = 0; round < rounds; round++) {
            play(round);
        }
        for (Contender peer : contenders.subList(1, contenders.size())) {
            bench.add(new Ratio(work, unit, contenders.get(0).side(), peer.side(), peer.target()));
        }
    }

    /** Plays rounds that do not count, until the compiler has nearly stopped: it takes a core from the contenders. */
    private void warmUp() throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int round = 1; round <= warmUps; round++) {
            long compiled = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            play(-round);
            double compiling = (compiler.getTotalCompilationTime() - compiled) / 1e3;
            if (round > 1 && compiling < QUIET_SHARE * Bench.secondsSince(start)) {
                return;
            }
        }
    }

    private void play(int round) throws Exception {
        for (int turn = 0; turn < contenders.size(); turn++) {
            // Whoever went first goes last in the next round.
            Contender contender = contenders.get(Math.floorMod(round + turn, contenders.size()));
            double value = contender.measure().take();
            Bench.check(value > 0 && Double.isFinite(value), contender.name() + " measured " + value);
            if (round >= 0) {
                contender.rounds().add(value);
            }
        }
    }

    private Comparison add(String name, @Nullable Double target, Measure measure) {
        contenders.add(new Contender(name, target, measure, new ArrayList<>()));
        return this;
    }
}
