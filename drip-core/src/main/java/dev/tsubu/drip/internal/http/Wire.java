package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Bounds;
import java.time.Duration;
import java.util.List;

/** What server and client must agree on: the limits, and the line that stands for each type. */
final class Wire {
    /** Below the 30 or 60 seconds after which proxies commonly give up. */
    static final Duration MAX_WAIT = Duration.ofSeconds(25);

    /** Holds the largest entry with every byte escaped. */
    static final int MAX_BODY_BYTES = 100 << 20;

    static final int MAX_DROP_KEYS = 100_000;

    private Wire() {}

    /** Returns the value of the Authorization header. */
    static String authorization(String token) {
        if (!token.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException(
                    "A Drip server's token is one or more visible ASCII characters, without spaces or a line end");
        }
        return "Bearer " + token;
    }

    static Form form(Entry entry) {
        return new Form().add("key", entry.key()).addAll("tag", entry.tags()).add("value", entry.value());
    }

    static Entry entry(Form line) {
        return new Entry(line.number("key"), line.bytes("value"), line.texts("tag"));
    }

    static Form form(Bounds bounds) {
        return new Form().add("last", bounds.lastKey()).add("horizon", bounds.horizon());
    }

    static Bounds bounds(Form line) {
        return new Bounds(line.number("last"), line.number("horizon"));
    }

    static Form form(Append append) {
        Form line = addConditions(
                new Form().addAll("tag", append.entry().tags()), append.entry().conditions());
        if (append.at() != Append.CLOCK) {
            line.add(append.exact() ? "key" : "at", append.at());
        }
        return line.add("value", append.entry().value());
    }

    static Append append(Form line) {
        NewEntry entry = new NewEntry(line.bytes("value"), line.texts("tag"), conditions(line));
        if (line.has("key") && line.has("at")) {
            throw Form.refusal("at", "cannot go with 'key'", null);
        }
        if (line.has("key")) {
            return Append.at(line.number("key"), entry);
        }
        return line.has("at") ? Append.after(line.number("at"), entry) : Append.now(entry);
    }

    static Form addConditions(Form line, List<Latest> conditions) {
        for (Latest condition : conditions) {
            line.add("if", condition.key() + (condition.tag() == null ? "" : ":" + condition.tag()));
        }
        return line;
    }

    static List<Latest> conditions(Form line) {
        return line.texts("if").stream().map(Wire::condition).toList();
    }

    static Form appendResult(long key) {
        if (key == Append.REFUSED || key == Append.NO_KEY) {
            return new Form().add("refused", key == Append.REFUSED ? "if" : "key");
        }
        return new Form().add("key", key);
    }

    static long appendResult(Form line) {
        if (line.has("refused")) {
            return line.text("refused").equals("if") ? Append.REFUSED : Append.NO_KEY;
        }
        return line.number("key");
    }

    private static Latest condition(String text) {
        String[] parts = text.split(":", 2);
        return new Latest(parts.length == 2 ? parts[1] : null, Form.parseNumber("if", parts[0]));
    }
}
