package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Tags;
import java.util.ArrayList;
import java.util.List;

/** Splits tags into batches of the size that a backend takes. */
final class TagBatches {
    private TagBatches() {}

    static List<List<String>> of(List<String> tags) {
        List<List<String>> batches = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < tags.size(); i++) {
            int weight = Tags.weight(tags.get(i));
            if (i - start == Backend.MAX_BATCH || bytes + weight > Backend.BATCH_BYTES) {
                batches.add(tags.subList(start, i));
                start = i;
                bytes = 0;
            }
            bytes += weight;
        }
        if (start < tags.size()) {
            batches.add(tags.subList(start, tags.size()));
        }
        return batches;
    }
}
