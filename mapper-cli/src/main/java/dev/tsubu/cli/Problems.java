package dev.tsubu.cli;

/** Counts problems of one kind, and shows the first few. */
final class Problems {
    private static final int SHOWN = 20;

    private final Console console;
    private long count;

    Problems(Console console) {
        this.console = console;
    }

    void add(String message) {
        count++;
        if (count <= SHOWN) {
            console.note(message);
        } else if (count == SHOWN + 1) {
            console.note("There are more, which are counted and not shown.");
        }
    }

    long count() {
        return count;
    }
}
