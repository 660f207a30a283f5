package dev.tsubu.drip.internal.log;

import java.util.function.IntPredicate;

/** Binary search over anything with positions. */
final class Search {
    private Search() {}

    /** Returns how many positions pass a test that holds for the first few and for no later one. */
    static int count(int size, IntPredicate test) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
