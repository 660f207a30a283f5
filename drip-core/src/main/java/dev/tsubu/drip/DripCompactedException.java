package dev.tsubu.drip;

/** A read resumed below the {@linkplain Drip#horizon() horizon}, so it could have missed entries. */
public final class DripCompactedException extends DripException {
    private static final long serialVersionUID = 1L;

    private final long horizon;

    /** Creates the exception. */
    public DripCompactedException(long after, long horizon) {
        super(
                "Cannot read after key " + after + ": entries up to " + horizon
                        + " may have been dropped by compaction. Start again from 0 with readKept",
                null);
        this.horizon = horizon;
    }

    /** Returns the horizon that the read met. */
    public long horizon() {
        return horizon;
    }
}
