package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripUnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What {@code tsubu drip verify} runs. */
public final class Verifier {
    private long entries;
    private long bytes;
    private long newestKey;

    private Verifier() {}

    /**
     * Checks every record of a directory that is not open, in constant memory, and changes nothing in it.
     *
     * @throws DripCorruptException at the first damage, with its file and offset
     * @throws DripUnavailableException if the directory is open, unreadable or holds no Drip
     */
    public static Verification verify(Path directory) {
        try (Disk disk = LocalDisk.forReading(directory)) {
            return verify(disk);
        } catch (IOException e) {
            throw Failures.unavailable("verify", directory.toString(), e);
        }
    }

    /** Reports every damaged range of a directory that {@link #verify} has found damaged, in the order of the log. */
    public static void listDamage(Path directory, Consumer<Damage> report) {
        try (Disk disk = LocalDisk.forReading(directory)) {
            Survey.of(disk, report);
        } catch (IOException e) {
            throw Failures.unavailable("verify", directory.toString(), e);
        }
    }

    static Verification verify(Disk disk) throws IOException {
        if (!LogScan.findsLog(disk)) {
            throw Failures.noDrip(disk.path());
        }
        Verifier totals = new Verifier();
        LogScan scan = new LogScan(disk);
        scan.run(0, 0, segment -> {}, totals::count);
        scan.checkManifestIsCurrent(totals.newestKey);
        long horizon = scan.manifest().bounds().horizon();
        return new Verification(totals.entries, totals.bytes, totals.newestKey, horizon, scan.tornBytes());
    }

    private void count(Segment segment, int offset, LogRecord record) {
        if (record.key() <= newestKey) {
            throw segment.damaged(offset, "the key there does not rise");
        }
        newestKey = record.key();
        entries++;
        bytes += record.length();
    }
}
