package dev.tsubu.cli.console;

import java.util.Locale;

/** Numbers in messages. */
public final class Counts {
    private Counts() {}

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String rows(long count) {
        return count(count, "row", "rows");
    }

    public static String entries(long count) {
        return count(count, "entry", "entries");
    }

    public static String count(long count, String one, String many) {
        return number(count) + " " + (count == 1 ? one : many);
    }
}
