package dev.tsubu.drip.internal.log;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies the records that a compaction keeps into new segments, beside the old ones and while the log is in use. */
final class Rewrite {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Disk disk;
    private final int maxSegmentBytes;
    private final Supplier<Manifest.Listed> names;
    private final long[] droppedKeys;
    private final List<Segment> layout = new ArrayList<>();
    private final Map<Segment, IntList> offsets = new HashMap<>();
    private @Nullable Output output;

    Rewrite(Disk disk, int maxSegmentBytes, Supplier<Manifest.Listed> names, long[] droppedKeys) {
        this.disk = disk;
        this.maxSegmentBytes = maxSegmentBytes;
        this.names = names;
        this.droppedKeys = droppedKeys;
    }

    /**
     * Writes durable replacements for the affected segments, which must be sealed.
     *
     * @param beforeEach runs before each segment is copied, and may throw to give up
     */
    void run(List<Segment> segments, Set<Segment> affected, Runnable beforeEach) throws IOException {
        // Small segments just before an affected one are merged into it, or frequent compactions would pile them up.
        boolean[] copied = new boolean[segments.size() + 1];
        for (int i = segments.size() - 1; i >= 0; i--) {
            Segment segment = segments.get(i);
            copied[i] = affected.contains(segment) || (copied[i + 1] && segment.end() < maxSegmentBytes / 8);
        }
        try {
            for (int i = 0; i < segments.size(); i++) {
                if (copied[i]) {
                    beforeEach.run();
                    copy(segments.get(i));
                } else {
                    finishOutput();
                    layout.add(segments.get(i));
                }
            }
            finishOutput();
            disk.sync();
        } finally {
            if (output != null) {
                output.file.close();
            }
        }
    }

    /** Returns the segments that stand for those given to {@link #run}. */
    List<Segment> layout() {
        return layout;
    }

    /** Returns the offsets of the records in each new segment. */
    Map<Segment, IntList> offsets() {
        return offsets;
    }

    private void copy(Segment segment) throws IOException {
        int offset = 0;
        while (offset < segment.end()) {
            LogRecord record = segment.read(offset);
            offset += record.length();
            if (Arrays.binarySearch(droppedKeys, record.key()) < 0) {
                outputFor(record).add(record);
            }
        }
    }

    private Output outputFor(LogRecord record) throws IOException {
        if (output != null && output.end + record.length() > maxSegmentBytes) {
            finishOutput();
        }
        if (output == null) {
            output = new Output(disk, names.get());
        }
        return output;
    }

    private void finishOutput() throws IOException {
        Output done = output;
        if (done != null) {
            done.flush();
            done.file.sync();
            done.file.close();
            output = null;
            Segment segment = new Segment(disk, new Manifest.Listed(done.name.number(), done.name.id(), done.end));
            layout.add(segment);
            offsets.put(segment, done.offsets);
        }
    }

    private static final class Output {
        final Manifest.Listed name;
        final Disk.File file;
        final IntList offsets = new IntList();
        int end;
        private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

        Output(Disk disk, Manifest.Listed name) throws IOException {
            this.name = name;
            file = disk.create(Segment.fileName(name.number()));
        }

        void add(LogRecord record) throws IOException {
            record.stamp(name.id(), end, 0);
            offsets.add(end);
            buffer.writeBytes(record.bytes());
            end += record.length();
            if (buffer.size() >= BUFFER_BYTES) {
                flush();
            }
        }

        void flush() throws IOException {
            file.write(end - (long) buffer.size(), buffer.toByteArray(), buffer.size());
            buffer.reset();
        }
    }
}
