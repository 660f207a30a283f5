package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds what is intact and what is damaged in a directory, whichever of its files are harmed. Changes nothing. */
final class Survey {
    private final Disk disk;
    private final Consumer<Damage> listener;
    /** The numbers of the segment files that are yet to be looked at. */
    private final NavigableSet<Long> unvisited = new TreeSet<>();
    /** The ids in a damaged manifest, by the number of their segment. */
    private final Map<Long, Long> likelyIds = new HashMap<>();

    private final List<IntactRecords> cursors = new ArrayList<>();
    private Bounds bounds = Manifest.EMPTY.bounds();
    private long newestKey;
    private long damagedRanges;
    private long tornBytes;

    private Survey(Disk disk, Consumer<Damage> listener) {
        this.disk = disk;
        this.listener = listener;
    }

    /** Reads the whole directory, and reports its damage as it goes. */
    static Survey of(Disk disk, Consumer<Damage> report) throws IOException {
        if (!LogScan.findsLog(disk)) {
            throw Failures.noDrip(disk.path());
        }
        Survey survey = new Survey(disk, report);
        disk.list().stream()
                .map(Segment::numberOf)
                .filter(number -> number >= 0)
                .forEach(survey.unvisited::add);
        Manifest manifest = survey.readManifest();
        if (manifest == null) {
            survey.withoutManifest();
        } else {
            survey.follow(manifest);
        }
        return survey;
    }

    /** Returns an unused cursor for each segment. Those of the log and of a compaction's copies may share keys. */
    List<IntactRecords> cursors() {
        return cursors;
    }

    Bounds bounds() {
        return bounds;
    }

    long damagedRanges() {
        return damagedRanges;
    }

    /** Returns the length of a write that a crash left unfinished, which is no damage. */
    long tornBytes() {
        return tornBytes;
    }

    private @Nullable Manifest readManifest() throws IOException {
        if (!disk.list().contains(Manifest.FILE)) {
            report(Manifest.FILE, 0, 0, "the file is missing");
            return null;
        }
        try {
            return Manifest.read(disk);
        } catch (DripCorruptException e) {
            Manifest.readUnchecked(disk).forEach(listed -> likelyIds.put(listed.number(), listed.id()));
            report(Manifest.FILE, 0, 0, "the file fails its checksum");
            return null;
        }
    }

    private void follow(Manifest manifest) throws IOException {
        List<Manifest.Listed> segments = manifest.segments();
        for (int i = 0; i < segments.size(); i++) {
            Manifest.Listed listed = segments.get(i);
            if (!unvisited.remove(listed.number())) {
                report(Segment.fileName(listed.number()), 0, listed.end(), "the file is missing");
            } else if (i < segments.size() - 1) {
                check(new Segment(disk, listed), listed.end(), false);
            } else {
                checkLast(new Segment(disk, listed), manifest.growing());
            }
        }
        long lastKey = Math.max(newestKey, manifest.bounds().lastKey());
        // Files with lower numbers were replaced by a compaction, and hold what it dropped.
        for (long number : unvisited.tailSet(manifest.nextNumber())) {
            checkUnlisted(number, lastKey);
        }
        bounds = new Bounds(Math.max(lastKey, newestKey), manifest.bounds().horizon());
    }

    private void withoutManifest() throws IOException {
        for (long number : unvisited) {
            checkAlone(number);
        }
        // Only a compaction leaves a number out. How far it went is lost, so every reader has to start again.
        boolean compacted = !unvisited.isEmpty() && unvisited.last() != unvisited.size();
        bounds = new Bounds(newestKey, compacted ? newestKey : 0);
    }

    private void checkLast(Segment last, boolean growing) {
        boolean outgrown = !growing && last.findWhole(last.end()) != null;
        if (outgrown) {
            reportOldManifest(last.fileName());
        }
        check(last, growing || outgrown ? LogScan.endOfData(last.mapping(), last.end()) : last.end(), growing);
    }

    private void checkUnlisted(long number, long lastListedKey) throws IOException {
        Disk.Mapping file = disk.map(Segment.fileName(number));
        SegmentIds ids = new SegmentIds(file, LogScan.endOfData(file, 0));
        if (ids.firstKey() > lastListedKey) {
            reportOldManifest(Segment.fileName(number));
            checkAlone(number);
            return;
        }
        // A compaction's copy, which a crash may have cut short. It can stand in for records that are damaged.
        OptionalLong id = ids.proven();
        if (id.isPresent()) {
            cursors.add(new IntactRecords(unlisted(number, id.getAsLong()), file.size()));
        }
    }

    /** Checks a segment of which no sound manifest tells anything. */
    private void checkAlone(long number) throws IOException {
        String name = Segment.fileName(number);
        Disk.Mapping file = disk.map(name);
        int end = LogScan.endOfData(file, 0);
        SegmentIds ids = new SegmentIds(file, end);
        Long likely = likelyIds.get(number);
        OptionalLong id = likely != null && new IntactRecords(unlisted(number, likely), end).advance()
                ? OptionalLong.of(likely)
                : ids.proven();
        if (id.isEmpty()) {
            id = ids.ofOnlyRecord();
            if (id.isPresent()) {
                report(name, 0, end, "the one record there looks whole, but only the manifest could prove it");
            }
        }
        if (id.isPresent()) {
            check(unlisted(number, id.getAsLong()), end, false);
        } else if (end > 0) {
            report(name, 0, end, "no record there can be shown to be intact");
        }
    }

    private Segment unlisted(long number, long id) throws IOException {
        return new Segment(disk, new Manifest.Listed(number, id, 0));
    }

    /**
     * Reports the gaps between a segment's intact records, up to an offset.
     *
     * @param mayBeTorn whether a crash explains what follows the last record, if that is past the listed end
     */
    private void check(Segment segment, int limit, boolean mayBeTorn) {
        cursors.add(new IntactRecords(segment, limit));
        IntactRecords records = new IntactRecords(segment, limit);
        int reached = 0;
        long key = 0;
        while (records.advance()) {
            if (records.start() > reached) {
                String where = key == 0 ? "before the key " : "between the keys " + key + " and ";
                report(segment.fileName(), reached, records.start(), lack(records) + " " + where + records.key());
            }
            reached = records.end();
            key = records.key();
        }
        newestKey = Math.max(newestKey, key);
        if (mayBeTorn && reached >= segment.end()) {
            tornBytes = Math.max(0, limit - reached);
        } else if (reached < limit) {
            String cut = segment.mapping().size() < limit ? "; the file is cut short" : "";
            report(segment.fileName(), reached, limit, lack(records) + (key == 0 ? "" : " after the key " + key) + cut);
        }
    }

    private static String lack(IntactRecords records) {
        int parts = records.passedOver();
        return parts == 0 ? "no intact record" : "only broken bundles (intact entries left out: " + parts + ")";
    }

    private void reportOldManifest(String newerFile) {
        report(Manifest.FILE, 0, 0, "it is older than entries in " + newerFile);
    }

    private void report(String file, long from, long to, String why) {
        damagedRanges++;
        listener.accept(new Damage(file, from, to, why));
    }
}
