package dev.tsubu.internal.row.merge;

/** Says that a merge would have to guess which unknown content to keep. It gathers the path of the column. */
final class Ambiguity extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private String path = "";

    /** Takes what the change did, as a clause whose "it" is the column. */
    Ambiguity(String change) {
        super(change, null, false, false);
    }

    /** Notes the column that holds the ambiguity, from the innermost outwards. */
    Ambiguity within(String column) {
        path = path.isEmpty() ? column : column + "." + path;
        return this;
    }

    String path() {
        return path;
    }
}
