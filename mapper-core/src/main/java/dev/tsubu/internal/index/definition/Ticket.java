package dev.tsubu.internal.index.definition;

import dev.tsubu.internal.row.Envelope;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a row's {@link Reminder}s come due, and which write made them. The row keeps it beside its entry ids, so that the
 * next writer can name those reminders and remove them.
 *
 * @param bits from the top: a zero, the epoch second in 33 bits, 25 random bits, the size class of the row
 *     in 4 bits, and a one if the time is a guess
 */
public record Ticket(long bits) {

    /** Its name among a row's entry ids. The id of an index always has a colon. */
    public static final String NAME = "due";

    private static final int TAG_BITS = 30;
    private static final long TAG_MASK = (1L << TAG_BITS) - 1;
    private static final long SIZE_MASK = 0b11110;
    private static final int SMALLEST_CLASS_BYTES = 8192;
    private static final long LAST_SECOND = Long.MAX_VALUE >> TAG_BITS;

    /** Returns a new ticket for a row of that size that expires at that time. */
    public static Ticket dueAt(long epochMillis, int rowBytes) {
        int sizeClass = Integer.SIZE - Integer.numberOfLeadingZeros(rowBytes / SMALLEST_CLASS_BYTES);
        return new Ticket((Envelope.random() & TAG_MASK & ~SIZE_MASK) | (long) sizeClass << 1).movedTo(epochMillis);
    }

    /** Returns a new ticket for a row whose writer does not know when it expires, or whether it does. */
    public static Ticket guessedAt(long epochMillis, int rowBytes) {
        return new Ticket(dueAt(epochMillis, rowBytes).bits | 1);
    }

    /** Returns the ticket among a row's entry ids, if it has one. */
    public static @Nullable Ticket among(Map<String, Long> entryIds) {
        Long bits = entryIds.get(NAME);
        return bits == null ? null : new Ticket(bits);
    }

    /** Returns what sorts after every reminder that is due by that time, and before all others. */
    public static byte[] boundAfter(long epochMillis) {
        long bits = new Ticket(0).movedTo(epochMillis + 1).bits;
        return ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
    }

    /** Returns the same write's ticket for another time, rounded up to a second. */
    public Ticket movedTo(long epochMillis) {
        long second = Math.max(0, Math.min(LAST_SECOND, (epochMillis + 999) / 1000));
        return new Ticket(second << TAG_BITS | (bits & TAG_MASK));
    }

    public long dueMillis() {
        return (bits >> TAG_BITS) * 1000;
    }

    /** Returns a bound on the size of the row's columns, by which upkeep limits how many rows it reads at once. */
    public long rowBytes() {
        return (long) SMALLEST_CLASS_BYTES << ((bits & SIZE_MASK) >> 1);
    }

    public boolean isGuess() {
        return (bits & 1) == 1;
    }

    /** Returns whether one write made both, wherever they have been moved to since. */
    public boolean isOfSameWrite(Ticket other) {
        return (bits & TAG_MASK) == (other.bits & TAG_MASK);
    }
}
