package dev.tsubu.drip.internal.log;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies the records that a compaction keeps into new segments, beside the old ones and while the log is in use. */
final class Rewrite {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Disk disk;
    private final int maxSegmentBytes;
    private final Supplier<Manifest.Listed> names;
    private final List<Segment> layout = new ArrayList<>();
    private @Nullable Output output;

    /** Picks the records to copy. It may throw to give up. */
    interface Filter {
        boolean keeps(Segment segment, int offset, LogRecord record);
    }

    Rewrite(Disk disk, int maxSegmentBytes, Supplier<Manifest.Listed> names) {
        this.disk = disk;
        this.maxSegmentBytes = maxSegmentBytes;
        this.names = names;
    }

    /** Writes durable replacements for the segments that a plan copies, which must be sealed. */
    void run(DropPlan plan, Filter filter) throws IOException {
        try {
            for (Segment segment : plan.segments()) {
                if (plan.copied().contains(segment)) {
                    copy(segment, filter);
                } else {
                    finishOutput();
                    layout.add(segment);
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

    /** Returns the segments that stand for those of the plan. */
    List<Segment> layout() {
        return layout;
    }

    private void copy(Segment segment, Filter filter) throws IOException {
        List<LogRecord> kept = new ArrayList<>();
        int offset = 0;
        while (offset < segment.end()) {
            LogRecord record = segment.read(offset);
            if (filter.keeps(segment, offset, record)) {
                kept.add(record);
            }
            if (!record.hasNext() && !kept.isEmpty()) {
                addBundle(kept);
                kept.clear();
            }
            offset += record.length();
        }
    }

    /** Writes what is left of a bundle as a smaller one, in one segment. */
    private void addBundle(List<LogRecord> records) throws IOException {
        int bytes = 0;
        for (LogRecord record : records) {
            bytes += record.length();
        }
        Output target = outputFor(bytes);
        for (int i = 0; i < records.size(); i++) {
            records.get(i).link(i, records.size());
            target.add(records.get(i));
        }
    }

    private Output outputFor(int bytes) throws IOException {
        if (output != null && output.end + bytes > maxSegmentBytes) {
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
            layout.add(new Segment(disk, new Manifest.Listed(done.name.number(), done.name.id(), done.end)));
        }
    }

    private static final class Output {
        final Manifest.Listed name;
        final Disk.File file;
        int end;
        private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

        Output(Disk disk, Manifest.Listed name) throws IOException {
            this.name = name;
            file = disk.create(Segment.fileName(name.number()));
        }

        void add(LogRecord record) throws IOException {
            record.stamp(name.id(), end, 0);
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
