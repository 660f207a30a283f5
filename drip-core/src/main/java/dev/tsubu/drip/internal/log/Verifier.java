package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripUnavailableException;
import java.io.IOException;
import java.nio.file.Path;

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

    static Verification verify(Disk disk) throws IOException {
        if (!LogScan.findsLog(disk)) {
            throw new DripUnavailableException("There is no Drip in " + disk.path(), null);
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
