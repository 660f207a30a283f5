package dev.tsubu.drip.internal.http;

import java.util.List;
import java.util.Locale;

/** The calls of the protocol, with the fields that a line of each may have. */
enum Operation {
    WRITE("value", "tag", "if", "at", "key"),
    BUNDLES("entries", "if", "value", "tag"),
    FETCH("key"),
    READ("after", "tag", "n", "wait", "horizon"),
    BEFORE("key", "tag", "n"),
    NEWEST("tag"),
    NEWEST_KEYS("tag"),
    SCAN("from", "to", "descending", "n"),
    TAG_NEXT("tag"),
    TAG_PREV("tag"),
    BOUNDS,
    DROP("key"),
    RAISE("last", "horizon");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> fields;

    private final String path = "/v1/" + name().toLowerCase(Locale.ROOT).replace('_', '-');

    Operation(String... fields) {
        this.fields = List.of(fields);
    }

    String path() {
        return path;
    }

    List<String> fields() {
        return fields;
    }

    boolean changesStream() {
        return this == WRITE || this == BUNDLES || this == DROP || this == RAISE;
    }
}
