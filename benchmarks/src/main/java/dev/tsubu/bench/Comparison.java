package dev.tsubu.bench;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** One piece of work done by a subject and its peers in turn, so that all meet the same state of the machine. */
public final class Comparison {
    private static final double QUIET_SHARE = 0.05;
    /** A compilation counts only once it has ended, so one quiet turn proves little. */
    private static final int QUIET_TURNS = 5;

    private final Bench bench;
    private final String work;
    private final Unit unit;
    private final List<Contender> contenders = new ArrayList<>();
    private int warmUps;
    private int rounds;

    private record Contender(String name, Measure measure, List<Double> rounds) {
        double take() throws Exception {
            double value = measure.take();
            Bench.check(value > 0 && Double.isFinite(value), name + " measured " + value);
            return value;
        }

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
        contenders.add(new Contender(subject, measure, new ArrayList<>()));
    }

    /** Adds a peer, unless the run leaves it out. */
    public Comparison against(String peer, Measure measure) {
        if (bench.wantsPeer(peer)) {
            contenders.add(new Contender(peer, measure, new ArrayList<>()));
        }
        return this;
    }

    /** Caps the turns that are thrown away and those that count, for measures that take long. */
    public Comparison atMost(int warmUps, int rounds) {
        this.warmUps = Math.min(this.warmUps, warmUps);
        this.rounds = Math.min(this.rounds, rounds);
        return this;
    }

    /** Measures and records a ratio for each peer, unless the run leaves out this work or all of its peers. */
    public void run() throws Exception {
        if (!bench.wants(work) || contenders.size() == 1) {
            return;
        }
        for (Contender contender : contenders) {
            warmUp(contender);
        }
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < contenders.size(); turn++) {
                // Whoever went first goes last in the next round.
                Contender contender = contenders.get((round + turn) % contenders.size());
                contender.rounds().add(contender.take());
            }
        }
        for (Contender peer : contenders.subList(1, contenders.size())) {
            bench.add(new Ratio(work, unit, contenders.get(0).side(), peer.side()));
        }
    }

    /** Takes turns that do not count, until the compiler has nearly stopped: it takes a core from the contenders. */
    private void warmUp(Contender contender) throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        int quiet = 0;
        for (int turn = 0; turn < warmUps && quiet < QUIET_TURNS; turn++) {
            long compiled = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            contender.take();
            double compiling = (compiler.getTotalCompilationTime() - compiled) / 1e3;
            quiet = compiling < QUIET_SHARE * Bench.secondsSince(start) ? quiet + 1 : 0;
        }
    }
}
