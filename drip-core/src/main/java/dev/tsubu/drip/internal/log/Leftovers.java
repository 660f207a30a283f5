package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds and removes the files that the manifest no longer lists, or never came to. */
final class Leftovers {
    private Leftovers() {}

    /** Returns the names of all segments but these. */
    static List<String> find(Disk disk, List<Segment> listed) throws IOException {
        Set<String> keep = listed.stream().map(Segment::fileName).collect(Collectors.toSet());
        return disk.list().stream()
                .filter(name -> Segment.numberOf(name) >= 0 && !keep.contains(name))
                .toList();
    }

    static void eraseIfPossible(Disk disk, String name) {
        try {
            disk.erase(name);
        } catch (IOException ignored) {
            // Nothing reads it, and the next open tries again.
        }
    }
}
