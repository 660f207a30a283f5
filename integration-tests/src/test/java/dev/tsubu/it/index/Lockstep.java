package dev.tsubu.it.index;

import dev.tsubu.it.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Runs threads one at a time, and lets a seeded random choose who goes on at each {@link #step}. */
final class Lockstep {
    private static final int MAX_STEPS = 50_000;

    private final Random random;
    private final List<Actor> alive = new ArrayList<>();
    private Actor running;
    private int steps;

    Lockstep(Random random) {
        this.random = random;
    }

    /** Returns when all scripts have ended, and throws what one of them threw. */
    void run(List<Runnable> scripts) {
        List<CompletableFuture<?>> ends = new ArrayList<>();
        for (Runnable script : scripts) {
            Actor actor = new Actor();
            alive.add(actor);
            ends.add(Threads.start(() -> {
                actor.turn.acquireUninterruptibly();
                try {
                    script.run();
                    return null;
                } finally {
                    alive.remove(actor);
                    handOver();
                }
            }));
        }
        handOver();
        CompletableFuture.allOf(ends.toArray(CompletableFuture<?>[]::new)).join();
    }

    /** Lets the others run, now and then for long enough to finish whole calls. */
    void step() {
        if (++steps > MAX_STEPS) {
            throw new AssertionError("The actors keep each other from finishing");
        }
        Actor self = running;
        if (random.nextInt(15) == 0) {
            self.stalledUntil = steps + random.nextInt(120);
        } else if (random.nextBoolean()) {
            return;
        }
        handOver();
        self.turn.acquireUninterruptibly();
    }

    private void handOver() {
        List<Actor> ready =
                alive.stream().filter(actor -> actor.stalledUntil <= steps).toList();
        List<Actor> choice = ready.isEmpty() ? alive : ready;
        if (!choice.isEmpty()) {
            running = choice.get(random.nextInt(choice.size()));
            running.turn.release();
        }
    }

    private static final class Actor {
        final Semaphore turn = new Semaphore(0);
        int stalledUntil;
    }
}
