package dev.tsubu.spi;

/**
 * The writers that codecs reuse. A thread-local would allocate one for each virtual thread, and would hand a codec's
 * own buffer to a converter that calls another codec.
 */
final class WriterPool {
    private static final RowWriter[] WRITERS =
            new RowWriter[Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8];

    static {
        for (int i = 0; i < WRITERS.length; i++) {
            WRITERS[i] = new RowWriter();
        }
    }

    private WriterPool() {}

    static RowWriter borrow() {
        // A thread starts at the same writer each time, whose buffer is then in its core's cache.
        int home = (int) Thread.currentThread().getId();
        for (int i = 0; i < WRITERS.length; i++) {
            RowWriter writer = WRITERS[(home + i) & (WRITERS.length - 1)];
            if (writer.tryBorrow()) {
                return writer;
            }
        }
        return new RowWriter();
    }
}
