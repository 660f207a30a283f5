package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A backend on a server, which answers in pages of bounded size. This class joins them, so callers see none. */
public abstract class PagedBackend implements Backend {
    /**
     * A page of a read.
     *
     * @param page its entries, oldest first
     * @param horizon the horizon when they were found, or an earlier one
     */
    public record ReadPage(Page<Entry> page, long horizon) {}

    /** Creates the backend. */
    protected PagedBackend() {}

    /** Returns the first page of a read, waiting for one entry if {@code maxWait} is not zero. It may give up early. */
    protected abstract ReadPage readPage(Read read, Duration timeout);

    @Override
    public abstract Page<Entry> beforePage(long key, @Nullable String tag, int n, Duration timeout);

    @Override
    public abstract Page<TagHead> scanPage(TagRange range, int limit, Duration timeout);

    @Override
    public final List<Entry> read(Read read, Duration timeout) {
        long end = System.nanoTime() + read.maxWait().toNanos();
        while (true) {
            try {
                return readPages(read, end, timeout);
            } catch (DripCompactedException e) {
                // A read from 0 has shown its caller nothing yet, so it can start again.
                if (read.after() > 0) {
                    throw e;
                }
            }
        }
    }

    @Override
    public final List<Entry> before(long key, @Nullable String tag, int n, Duration timeout) {
        return Pages.before(this, key, tag, n, Long.MAX_VALUE, timeout);
    }

    @Override
    public final List<@Nullable Entry> newestOf(List<String> tags, Duration timeout) {
        List<@Nullable Entry> entries = new ArrayList<>(tags.size());
        while (entries.size() < tags.size()) {
            entries.addAll(newestPage(tags.subList(entries.size(), tags.size()), timeout));
        }
        return entries;
    }

    @Override
    public final List<TagHead> scanTags(TagRange range, int limit, Duration timeout) {
        return Pages.scan(this, range, limit, Long.MAX_VALUE, timeout);
    }

    /** Restores the flag that catching {@code cause} cleared, and returns the exception for an interrupted wait. */
    public static DripInterruptedException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new DripInterruptedException("Interrupted while waiting for entries", cause);
    }

    private List<Entry> readPages(Read read, long end, Duration timeout) {
        List<Entry> entries = new ArrayList<>();
        long after = read.after();
        long horizon = read.knownHorizon();
        long bytes = 0;
        while (true) {
            Duration wait = entries.size() < read.atLeast() ? Duration.ofNanos(end - System.nanoTime()) : Duration.ZERO;
            Read next = new Read(after, read.tag(), read.n() - entries.size(), 0, wait, horizon, Long.MAX_VALUE);
            ReadPage found = readPage(next, timeout);
            if (after == 0) {
                horizon = found.horizon();
            }
            for (Entry entry : found.page().items()) {
                entries.add(entry);
                after = entry.key();
                bytes += entry.size();
            }
            boolean waiting = entries.size() < read.atLeast() && end - System.nanoTime() > 0;
            if (entries.size() == read.n()
                    || bytes >= read.maxBytes()
                    || !(waiting || found.page().more())) {
                return List.copyOf(entries);
            }
        }
    }
}
