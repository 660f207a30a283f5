package dev.tsubu.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Finds the rows of a spool whose key comes again later. If its keys do not fit in memory, it deals them out to several
 * smaller spools by a hash, which keeps equal keys together, and looks through each of those.
 */
final class RepeatedKeys {
    private static final int MEMORY_BYTES = 8 << 20;
    private static final int ENTRY_BYTES = 100;
    private static final int PARTS = 32;

    private final BitSet repeated = new BitSet();

    private RepeatedKeys() {}

    /** Returns the places of those rows, counted from 0. */
    static BitSet in(Spool rows) throws IOException {
        RepeatedKeys search = new RepeatedKeys();
        try (Spool keys = new Spool()) {
            // In this spool and its parts, the line of a key is the place of its row.
            rows.all()
                    .forEachRemaining(row -> keys.addKey(keys.count(), row.row().key()));
            search.search(keys, 0);
        }
        return search.repeated;
    }

    private void search(Spool keys, int depth) throws IOException {
        if (searchInMemory(keys)) {
            return;
        }
        List<Spool> parts = new ArrayList<>();
        try {
            while (parts.size() < PARTS) {
                parts.add(new Spool());
            }
            keys.all()
                    .forEachRemaining(
                            key -> parts.get(partOf(key.row().key(), depth)).add(key.line(), key.row()));
            for (Spool part : parts) {
                search(part, depth + 1);
            }
        } finally {
            for (Spool part : parts) {
                part.close();
            }
        }
    }

    /** Returns false if it gave up for lack of room. */
    private boolean searchInMemory(Spool keys) {
        Map<String, Integer> places = new HashMap<>();
        long bytes = 0;
        for (Iterator<Spool.Spooled> all = keys.all(); all.hasNext(); ) {
            if (bytes > MEMORY_BYTES) {
                return false;
            }
            Spool.Spooled next = all.next();
            Integer earlier = places.put(next.row().key(), Math.toIntExact(next.line()));
            if (earlier == null) {
                bytes += ENTRY_BYTES + 2L * next.row().key().length();
            } else {
                repeated.set(earlier);
            }
        }
        return true;
    }

    // Not String.hashCode, under which any number of keys can collide at every depth.
    private static int partOf(String key, int depth) {
        return Math.floorMod(
                UUID.nameUUIDFromBytes((depth + " " + key).getBytes(UTF_8)).hashCode(), PARTS);
    }
}
