package dev.tsubu;

import java.util.List;

/** Another row holds the value of a unique column. No row was changed. */
public final class UniqueViolationException extends MapperException {
    private static final long serialVersionUID = 1L;

    private final String column;
    private final transient List<Clash> clashes;

    /** Creates an exception for at least one clash. */
    public UniqueViolationException(String message, List<Clash> clashes) {
        super(message, clashes.get(0).key(), null);
        this.column = clashes.get(0).column();
        this.clashes = List.copyOf(clashes);
    }

    /**
     * Returns the column's name: its {@code @Column(name)}, else its field's name in snake case. Several columns are
     * given as in {@code tenant, slug}, and a field of an embedded type as in {@code place.city}.
     */
    public String column() {
        return column;
    }

    /** Returns the one clash of a write, or the first 1,000 that {@link Table#rebuildIndexes()} found. */
    public List<Clash> clashes() {
        return clashes;
    }

    /**
     * Two rows that want one value.
     *
     * @param column the unique column
     * @param key the row that could not have the value
     * @param holder the row that has it
     */
    public record Clash(String column, Object key, Object holder) {}
}
