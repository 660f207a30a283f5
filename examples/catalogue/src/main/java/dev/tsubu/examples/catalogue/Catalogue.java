package dev.tsubu.examples.catalogue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Brings the rows of one tree up to date, a batch at a time, and reads each batch back to check it. */
final class Catalogue {
    private static final int BATCH = 1_000;

    private final FileRowTable files;
    private final Figures figures;
    private final List<FileRow> batch = new ArrayList<>();
    // Eight bytes a file, where the names themselves would fill the heap on a large tree.
    private final LongStream.Builder seen = LongStream.builder();

    Catalogue(FileRowTable files, Figures figures) {
        this.files = files;
        this.figures = figures;
    }

    void add(FileRow row) {
        seen.add(Names.fingerprint(row.name()));
        figures.count(row);
        batch.add(row);
        if (batch.size() == BATCH) {
            flush();
        }
    }

    /** Stores what is new or changed, so that the change feed holds nothing else. */
    void flush() {
        List<FileRowTable.Key> keys = batch.stream().map(FileRow::key).toList();
        Map<FileRowTable.Key, FileRow> before = files.getAll(keys);
        List<FileRow> changed =
                batch.stream().filter(row -> !row.equals(before.get(row.key()))).toList();

        long start = System.nanoTime();
        files.putAll(changed);
        long written = System.nanoTime();
        Map<FileRowTable.Key, FileRow> after = files.getAll(keys);
        figures.time(changed.size(), written - start, System.nanoTime() - written);

        for (FileRow row : batch) {
            if (!row.equals(after.get(row.key()))) {
                throw new DemoException("The row of " + row.name() + " did not read back as it was written."
                        + " Is the store out of memory, or is another run writing to it?");
            }
        }
        batch.clear();
    }

    /** Deletes the tree's rows that were not added in this run. */
    void removeTheRest(String tree) {
        long[] present = seen.build().sorted().toArray();
        List<FileRowTable.Key> gone = new ArrayList<>();
        try (Stream<FileRow> rows = files.scan()) {
            rows.filter(row -> row.tree().equals(tree))
                    .filter(row -> Arrays.binarySearch(present, Names.fingerprint(row.name())) < 0)
                    .forEach(row -> {
                        gone.add(row.key());
                        if (gone.size() == BATCH) {
                            files.deleteAll(gone);
                            gone.clear();
                        }
                    });
        }
        files.deleteAll(gone);
    }
}
