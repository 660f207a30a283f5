package dev.tsubu;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A bulk write failed after some of its rows may have been written. Its cause is the first failure. */
public final class PartialWriteException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** What became of one key. */
    public enum Outcome {
        /** The row was stored or deleted. */
        WRITTEN,
        /** The row was not changed. */
        NOT_WRITTEN,
        /** The write was sent and no answer came: it takes effect once or not at all. */
        UNKNOWN
    }

    private final transient Map<Object, Outcome> outcomes;
    private final transient Map<Object, MapperException> failures;

    /** Creates an exception with the outcome of every key, and at least one failure. */
    public PartialWriteException(String message, Map<?, Outcome> outcomes, Map<?, MapperException> failures) {
        super(message, null, failures.values().iterator().next());
        this.outcomes = Collections.unmodifiableMap(new LinkedHashMap<>(outcomes));
        this.failures = Collections.unmodifiableMap(new LinkedHashMap<>(failures));
    }

    /** Returns the outcome of every key, in the order of the request. */
    public Map<Object, Outcome> outcomes() {
        return outcomes;
    }

    /** Returns why each key failed. Keys that were never tried, after the store had failed, are left out. */
    public Map<Object, MapperException> failures() {
        return failures;
    }
}
