package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** The files of one index. Their names hold a random id, so that a new index can be built beside the one in use. */
final class IndexFiles {
    private static final Pattern FILE_NAME = Pattern.compile("drip\\.index\\.[0-9a-f]{16}\\.[a-z]+");

    final long id;
    final Cells entries;
    final Cells blocks;
    final Cells tags;
    final Cells buckets;
    final Cells histories;

    private final Disk disk;
    private final List<Cells> all;
    private boolean mayHaveHoles;

    IndexFiles(Disk disk, Settings settings, long id) {
        this.disk = disk;
        this.id = id;
        entries = cells("entries", settings);
        blocks = cells("blocks", settings);
        tags = cells("tags", settings);
        buckets = cells("buckets", settings);
        histories = cells("histories", settings);
        all = List.of(entries, blocks, tags, buckets, histories);
    }

    /** Erases the files of every index, none of which may be in use. */
    static void eraseAll(Disk disk) throws IOException {
        eraseAllBut(disk, List.of());
    }

    /** Erases the files of every other index, none of which may be in use. */
    void eraseOthers() throws IOException {
        eraseAllBut(disk, all.stream().map(Cells::fileName).toList());
    }

    void erase() {
        all.forEach(cells -> Leftovers.eraseIfPossible(disk, cells.fileName()));
    }

    void save(LongConsumer out) {
        all.forEach(cells -> cells.save(out));
    }

    /** Maps the files, and returns whether they are as they were at {@link #save}. */
    boolean load(LongSupplier saved) throws IOException {
        mayHaveHoles = true;
        for (Cells cells : all) {
            if (!cells.load(saved)) {
                return false;
            }
        }
        return true;
    }

    /** Returns false if a part of the index lies on the heap, since the disk had no room for it. */
    boolean isOnDisk() {
        return entries.isOnDisk() && blocks.isOnDisk() && tags.isOnDisk() && buckets.isOnDisk() && histories.isOnDisk();
    }

    boolean isWritable() {
        return !mayHaveHoles && isOnDisk();
    }

    /** Takes the disk space for all of the index, or throws. */
    void makeWritable() throws IOException {
        for (Cells cells : all) {
            cells.moveToDisk();
            if (mayHaveHoles) {
                cells.refill();
            }
        }
        mayHaveHoles = false;
    }

    private Cells cells(String kind, Settings settings) {
        String name = "drip.index." + HexFormat.of().toHexDigits(id) + "." + kind;
        return new Cells(disk, name, Cells.mix(id + kind.hashCode()), settings.firstPageCells());
    }

    private static void eraseAllBut(Disk disk, List<String> kept) throws IOException {
        for (String name : disk.list()) {
            if (FILE_NAME.matcher(name).matches() && !kept.contains(name)) {
                Leftovers.eraseIfPossible(disk, name);
            }
        }
    }
}
