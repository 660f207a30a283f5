package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.DripUri;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/** What {@code tsubu drip salvage} runs. */
public final class Salvage {
    private final Backend target;
    private final List<Append> batch = new ArrayList<>();
    private long batchBytes;
    private long copied;

    /**
     * What a salvage did.
     *
     * @param entries how many it copied
     * @param damagedRanges how many it reported; with none, nothing was lost
     * @param tornBytes the length of a write that a crash left unfinished, which is no loss; usually 0
     */
    public record Result(long entries, long damagedRanges, long tornBytes) {}

    private Salvage(Backend target) {
        this.target = target;
    }

    /**
     * Copies every intact entry of a directory that is not open, with its key, and changes nothing in that directory.
     * Of a bundle it copies all entries or none. It reads only the segments and, if it is sound, the manifest.
     *
     * @param to a directory that is missing or empty. After a failure it holds only a part
     * @param report is told of each damaged range, before anything is copied
     * @throws DripUnavailableException if the source is open, unreadable or holds no Drip, or the target cannot be written
     */
    public static Result run(Path from, Path to, Consumer<Damage> report) {
        try (Disk source = LocalDisk.forReading(from)) {
            Survey survey = Survey.of(source, report);
            try (Backend target = FileLog.open(LocalDisk.forWriting(to), Settings.standard(true))) {
                return copy(survey, target);
            }
        } catch (IOException e) {
            throw Failures.unavailable("salvage", from.toString(), e);
        }
    }

    static Result copy(Survey survey, Backend target) {
        Salvage salvage = new Salvage(target);
        salvage.merge(survey.cursors());
        target.raise(survey.bounds(), DripUri.DEFAULT_TIMEOUT);
        return new Result(salvage.copied, survey.damagedRanges(), survey.tornBytes());
    }

    /** Goes by key, since without the manifest nothing else gives the order of the segments. */
    private void merge(List<IntactRecords> cursors) {
        Queue<IntactRecords> queue = new PriorityQueue<>(Comparator.comparingLong(IntactRecords::key));
        for (IntactRecords cursor : cursors) {
            if (cursor.advance()) {
                queue.add(cursor);
            }
        }
        long lastKey = 0;
        while (!queue.isEmpty()) {
            IntactRecords cursor = queue.remove();
            if (cursor.key() > lastKey) {
                lastKey = cursor.key();
                add(cursor.record().toEntry());
            }
            if (cursor.advance()) {
                queue.add(cursor);
            }
        }
        flush();
    }

    private void add(Entry entry) {
        Append append = Append.at(entry.key(), new NewEntry(entry.value(), entry.tags(), List.of()));
        if (batch.size() == Backend.MAX_BATCH || batchBytes + append.weight() > Backend.BATCH_BYTES) {
            flush();
        }
        batch.add(append);
        batchBytes += append.weight();
    }

    private void flush() {
        if (!batch.isEmpty()) {
            target.append(batch, DripUri.DEFAULT_TIMEOUT);
            copied += batch.size();
            batch.clear();
            batchBytes = 0;
        }
    }
}
