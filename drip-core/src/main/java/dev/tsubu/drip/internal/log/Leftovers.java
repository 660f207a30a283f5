package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes the files that the manifest no longer lists, or never came to. */
final class Leftovers {
    private Leftovers() {}

    /** Erases all segments but these, which a durable manifest must list. None may be in the making. */
    static void sweep(Disk disk, List<Segment> listed) throws IOException {
        Set<String> keep = listed.stream().map(Segment::fileName).collect(Collectors.toSet());
        for (String name : disk.list()) {
            if (Segment.numberOf(name) >= 0 && !keep.contains(name)) {
                erase(disk, name);
            }
        }
    }

    static void erase(Disk disk, String name) {
        try {
            disk.erase(name);
        } catch (IOException ignored) {
            // Windows refuses while a file is mapped. The next compaction or open tries again.
        }
    }
}
