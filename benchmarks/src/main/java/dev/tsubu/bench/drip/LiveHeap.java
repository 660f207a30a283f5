package dev.tsubu.bench.drip;

import java.lang.management.ManagementFactory;

/** Measures this JVM's heap. */
final class LiveHeap {
    private LiveHeap() {}

    static double megabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }
}
