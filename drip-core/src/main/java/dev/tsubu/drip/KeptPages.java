package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Read;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a stream, or the entries of one tag, from its start in pages of bounded size. */
final class KeptPages {
    private final Backend backend;
    private final @Nullable String tag;
    private final Duration timeout;
    private long after;

    KeptPages(Backend backend, @Nullable String tag, Duration timeout) {
        this.backend = backend;
        this.tag = tag;
        this.timeout = timeout;
    }

    /** Returns the next page of the entries up to a key, which is empty at their end. */
    List<Entry> next(long knownHorizon, long through) {
        Read read = new Read(after, tag, Backend.MAX_BATCH, 0, Duration.ZERO, knownHorizon, Backend.BATCH_BYTES);
        List<Entry> page = backend.read(read, timeout).stream()
                .filter(entry -> entry.key() <= through)
                .toList();
        if (!page.isEmpty()) {
            after = page.get(page.size() - 1).key();
        }
        return page;
    }
}
