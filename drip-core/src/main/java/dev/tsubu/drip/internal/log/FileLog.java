package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.Measurable;
import dev.tsubu.drip.internal.spi.Page;
import dev.tsubu.drip.internal.spi.Read;
import dev.tsubu.drip.internal.spi.Watchable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The backend that keeps a stream in a directory. A disk cannot be given a deadline, so it ignores timeouts. */
final class FileLog implements Backend, Measurable, Watchable {
    private final Settings settings;
    private final View view;
    private final Watches watches = new Watches();
    private final Changes changes;
    private final Drops drops;
    /** Null under {@code sync=os}, where there is no sync to share. */
    private final @Nullable GroupCommit groups;

    private FileLog(Disk disk, Settings settings, Recovery recovered) {
        this.settings = settings;
        view = new View(disk.path(), recovered.index(), recovered.bounds());
        LogWriter writer = new LogWriter(disk, settings, recovered);
        changes = new Changes(disk, settings, writer, view, watches);
        drops = new Drops(disk, settings, writer, view, changes, watches);
        groups = settings.syncAlways()
                ? new GroupCommit(changes::append, cause -> Failures.unknown(disk.path(), cause))
                : null;
    }

    /** Opens the log on a disk, which it then owns, even if this fails. */
    static FileLog open(Disk disk, Settings settings) throws IOException {
        try {
            return new FileLog(disk, settings, Recovery.run(disk, settings));
        } catch (IOException | RuntimeException | Error e) {
            try (disk) {
                throw e;
            }
        }
    }

    @Override
    public long[] append(List<Append> batch, Duration timeout) {
        Batch.Part part = into -> into.addAll(batch);
        return groups == null ? changes.append(List.of(part)).get(0) : groups.append(part, weight(batch));
    }

    @Override
    public long[] appendBundles(List<Bundle> batch, Duration timeout) {
        Batch.Part part = into -> into.addBundles(batch);
        return groups == null
                ? changes.append(List.of(part)).get(0)
                : groups.append(part, batch.stream().mapToLong(Bundle::size).sum());
    }

    @Override
    public @Nullable Entry fetch(long key, Duration timeout) {
        return changes.<@Nullable Entry>read(index -> index.fetch(key));
    }

    @Override
    public List<Entry> read(Read read, Duration timeout) {
        long end = System.nanoTime() + read.maxWait().toNanos();
        List<Entry> entries = readIfEnough(read, read.maxWait().isZero());
        while (entries == null) {
            // Watch first and look second, so that no write falls between the two.
            CompletableFuture<@Nullable Void> written = watches.add(read.after(), read.tag());
            try {
                long left = end - System.nanoTime();
                entries = readIfEnough(read, left <= 0);
                if (entries == null) {
                    changes.checkWritable();
                    await(written, left);
                }
            } finally {
                written.complete(null);
            }
        }
        return entries;
    }

    @Override
    public CompletableFuture<@Nullable Void> whenWritten(long after, @Nullable String tag) {
        CompletableFuture<@Nullable Void> written = watches.add(after, tag);
        try {
            if (changes.read(index -> index.select(tag).newestKey() > after)) {
                written.complete(null);
            }
        } catch (DripUnavailableException e) {
            written.complete(null); // The read that follows reports it.
        }
        return written;
    }

    @Override
    public List<Entry> before(long key, @Nullable String tag, int n, Duration timeout) {
        return changes.read(index -> index.select(tag).before(key, n));
    }

    @Override
    public List<@Nullable Entry> newestOf(List<String> tags, Duration timeout) {
        return newest(tags, Long.MAX_VALUE);
    }

    @Override
    public List<@Nullable Entry> newestPage(List<String> tags, Duration timeout) {
        return newest(tags, BATCH_BYTES);
    }

    @Override
    public long[] newestKeys(List<String> tags, Duration timeout) {
        return changes.read(index ->
                tags.stream().mapToLong(tag -> index.select(tag).newestKey()).toArray());
    }

    @Override
    public List<TagHead> scanTags(TagRange range, int limit, Duration timeout) {
        return readSorted(true, index -> index.liveHeads(range, limit, Long.MAX_VALUE))
                .items();
    }

    @Override
    public Page<TagHead> scanPage(TagRange range, int limit, Duration timeout) {
        return readSorted(true, index -> index.liveHeads(range, limit, BATCH_BYTES));
    }

    @Override
    public @Nullable String adjacentTag(String tag, boolean before, Duration timeout) {
        TagRange all = new TagRange("", null, before);
        List<String> found = readSorted(false, index -> index.firstTag(all.after(tag)));
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public Bounds bounds(Duration timeout) {
        view.checkOpen();
        return view.bounds();
    }

    @Override
    public long bytes() {
        return changes.read(index -> index.places().bytes());
    }

    @Override
    public @Nullable Entry entryAt(long position) {
        LogRecord record =
                changes.<@Nullable LogRecord>read(index -> index.places().readAround(position));
        return record == null ? null : record.toEntry();
    }

    @Override
    public long drop(long[] keys, Duration timeout) {
        return drops.drop(keys);
    }

    @Override
    public int dropLimit() {
        return settings.dropEntries();
    }

    @Override
    public void raise(Bounds bounds, Duration timeout) {
        changes.raise(bounds);
    }

    @Override
    public void close() {
        view.close();
        watches.wakeAll();
        drops.between(changes::close);
    }

    private List<@Nullable Entry> newest(List<String> tags, long maxBytes) {
        return changes.read(index -> {
            List<@Nullable Entry> newest = new ArrayList<>(tags.size());
            long bytes = 0;
            while (newest.size() < tags.size() && bytes < maxBytes) {
                Entry entry = index.select(tags.get(newest.size())).newest();
                newest.add(entry);
                bytes += entry == null || maxBytes == Long.MAX_VALUE ? 0 : entry.size();
            }
            return newest;
        });
    }

    private static long weight(List<Append> batch) {
        long weight = 0;
        for (Append append : batch) {
            weight += LogRecord.HEADER_BYTES + append.weight();
        }
        return weight;
    }

    private <T> T readSorted(boolean liveOnly, Function<Index, T> query) {
        while (true) {
            T found = changes.<@Nullable T>read(index -> index.isSorted(liveOnly) ? query.apply(index) : null);
            if (found != null) {
                return found;
            }
            changes.sortSome(liveOnly);
        }
    }

    private @Nullable List<Entry> readIfEnough(Read read, boolean anyway) {
        return changes.<@Nullable List<Entry>>read(index -> {
            read.checkHorizon(view.bounds().horizon());
            return index.select(read.tag()).read(read, anyway ? 0 : read.atLeast());
        });
    }

    private static void await(CompletableFuture<@Nullable Void> written, long nanos) {
        try {
            written.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DripInterruptedException("Interrupted while waiting for entries", e);
        } catch (TimeoutException | ExecutionException ignored) {
            // The caller looks again in any case.
        }
    }
}
