package dev.tsubu.cli.drip;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.cli.console.Exit;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when any thread runs out of heap. A server that has lost a thread in that way may stay alive and
 * answer nothing, where a supervisor would have started it again. A Drip is safe against a sudden end.
 */
final class OutOfHeap implements Thread.UncaughtExceptionHandler, AutoCloseable {
    // Made in advance: when they are needed, there may be no room even to load a class.
    private final byte[] message =
            "tsubu: Out of memory. Give Java more, as in java -Xmx2g -jar tsubu.jar\n".getBytes(UTF_8);
    private final int exitCode = Exit.UNAVAILABLE.code;

    private final Thread.@Nullable UncaughtExceptionHandler previous = Thread.getDefaultUncaughtExceptionHandler();

    private OutOfHeap() {}

    static OutOfHeap endsTheProcess() {
        OutOfHeap handler = new OutOfHeap();
        Thread.setDefaultUncaughtExceptionHandler(handler);
        return handler;
    }

    /** Ends the process if this is an {@link OutOfMemoryError}. */
    void check(@Nullable Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            try {
                System.err.write(message, 0, message.length);
            } finally {
                // Not exit: the shutdown hook needs heap, and waits for threads that may be gone.
                Runtime.getRuntime().halt(exitCode);
            }
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        check(failure);
        failure.printStackTrace();
    }

    @Override
    public void close() {
        Thread.setDefaultUncaughtExceptionHandler(previous);
    }
}
