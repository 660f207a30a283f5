package dev.tsubu.driver.drip.internal;

import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A walk over the live tags of a range, a page at a time. */
final class TagPages {
    private static final int PAGE = 256;

    private final Connection connection;
    private final BiFunction<TagRange, String, TagRange> rest;
    private @Nullable TagRange left;

    /** Creates a walk; {@code rest} gives what is left of a range after the last tag of a page. */
    TagPages(Connection connection, TagRange range, BiFunction<TagRange, String, TagRange> rest) {
        this.connection = connection;
        this.left = range;
        this.rest = rest;
    }

    /** Returns what {@code use} makes of the next page, or null at the end. After a failure the page comes again. */
    <T> @Nullable List<T> next(Deadline deadline, Function<List<TagHead>, List<T>> use) {
        TagRange range = left;
        if (range == null) {
            return null;
        }
        List<TagHead> page = connection.page(deadline, drip -> drip.scanTags(range, PAGE));
        List<T> batch = use.apply(page);
        boolean full = page.size() == PAGE
                || page.stream().mapToLong(head -> head.entry().size()).sum() >= Connection.PAGE_BYTES;
        left = full ? rest.apply(range, page.get(page.size() - 1).tag()) : null;
        return batch;
    }
}
