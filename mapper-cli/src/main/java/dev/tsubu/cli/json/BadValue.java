package dev.tsubu.cli.json;

import java.util.function.Supplier;

/** A value that does not fit its place, which gathers the path to that place on its way out. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private String path = "";

    BadValue(String problem) {
        super(problem, null, false, false);
    }

    static BadValue expected(String what, Json found) {
        return new BadValue("expected " + what + ", found " + found.describe());
    }

    /** Runs a step on the member or the element ({@code [2]}) of that name. */
    static <T> T inside(String name, Supplier<T> step) {
        try {
            return step.get();
        } catch (BadValue e) {
            throw e.at(name);
        }
    }

    BadValue at(String name) {
        path = Json.shortened(name) + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
        return this;
    }

    /** Returns what follows the line's number in a message. */
    public String explain() {
        return (path.isEmpty() ? "" : ", column " + path) + ": " + getMessage();
    }
}
