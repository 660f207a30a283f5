package dev.tsubu.cli;

import java.util.Locale;

/** Numbers in messages. */
final class Words {
    private Words() {}

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String rows(long count) {
        return count(count, "row", "rows");
    }

    static String entries(long count) {
        return count(count, "entry", "entries");
    }

    static String count(long count, String one, String many) {
        return number(count) + " " + (count == 1 ? one : many);
    }
}
