package dev.tsubu.cli.console;

/** Counts problems of one kind, and shows the first few. */
public final class Problems {
    private static final int SHOWN = 20;

    private final Console console;
    private long count;

    public Problems(Console console) {
        this.console = console;
    }

    public void add(String message) {
        count++;
        if (count <= SHOWN) {
            console.note(message);
        } else if (count == SHOWN + 1) {
            console.note("There are more, which are counted and not shown.");
        }
    }

    public long count() {
        return count;
    }
}
