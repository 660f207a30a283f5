package dev.tsubu.drip.internal.log;

import java.util.function.LongPredicate;

/** Binary search over anything with positions. */
final class Search {
    private Search() {}

    /** Returns how many positions pass a test that holds for the first few and for no later one. */
    static long count(long size, LongPredicate test) {
        long low = 0;
        long high = size;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (test.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
