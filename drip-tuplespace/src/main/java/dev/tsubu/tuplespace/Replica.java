package dev.tsubu.tuplespace;

import dev.tsubu.drip.DripException;
import dev.tsubu.drip.Entry;
import java.time.Duration;
import java.util.List;

/**
 * A space as this process knows it. Thread-safe; it does no I/O under its lock.
 *
 * <p>The scan that fills it is no snapshot, but following the log from a key noted before the scan sets every tuple
 * right. So callers {@link #catchUp} before they look.
 */
final class Replica {
    private final SpaceLog log;
    private final LiveTuples tuples = new LiveTuples();
    private long position;

    Replica(SpaceLog log) {
        this.log = log;
        this.position = log.scan(this::apply);
    }

    /** Applies every entry that was written before this call, and returns a key that it has got to. */
    long catchUp() {
        while (true) {
            List<Entry> page = log.read(position(), SpaceLog.PAGE, Duration.ZERO);
            long reached = follow(page);
            if (!SpaceLog.isFull(page)) {
                return reached;
            }
        }
    }

    synchronized List<LiveTuple> find(Template template, int limit) {
        return tuples.find(template, limit, position);
    }

    synchronized void forget(LiveTuple outdated) {
        tuples.forget(outdated);
    }

    synchronized long nanosToNextExpiry() {
        return tuples.nanosToNextExpiry();
    }

    private synchronized long position() {
        return position;
    }

    private synchronized long follow(List<Entry> page) {
        for (Entry entry : page) {
            if (entry.key() > position) {
                apply(entry);
                position = entry.key();
            }
        }
        return position;
    }

    private void apply(Entry entry) {
        TupleState state = TupleState.decode(entry.value());
        if (state == null && entry.value().length > 0) {
            throw new DripException(
                    "Entry " + entry.key() + " has a tuple's tag but not its format:"
                            + " a newer Tsubu or another program wrote it",
                    null);
        }
        tuples.apply(entry.tags().get(0), entry.key(), state);
    }
}
