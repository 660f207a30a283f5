package dev.tsubu;

import dev.tsubu.internal.index.query.OrderedFinder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that hold one value of an {@code @Index} column, in order. Immutable; making one does no I/O.
 *
 * <p>A row whose indexed value and sort value stay the same is returned exactly once, whatever else is written
 * meanwhile. A row whose sort value moves past the reader between two batches may be missed or returned twice.
 *
 * @param <S> the type of the {@code orderBy} column, else of the key
 */
public final class Query<S, R> {
    private final OrderedFinder<?, R> finder;
    private final OrderedFinder.Range range;

    Query(OrderedFinder<?, R> finder, OrderedFinder.Range range) {
        this.finder = finder;
        this.range = range;
    }

    /**
     * Returns this query for the sort values from {@code from} up to {@code toExclusive}, in place of any earlier range.
     * Null is no bound. Rows with a null sort value come first, so a lower bound leaves them out.
     */
    public Query<S, R> range(@Nullable S from, @Nullable S toExclusive) {
        return new Query<>(finder, finder.between(range, from, toExclusive));
    }

    /** Returns this query from the highest sort value down. The range keeps its meaning. */
    public Query<S, R> descending() {
        return new Query<>(finder, range.downwards());
    }

    /**
     * Returns the rows lazily, read in batches that each have a deadline of their own.
     *
     * @throws IndexNotReadyException from the stream, if the index is building or retiring
     */
    public Stream<R> stream() {
        return finder.stream(range);
    }

    /**
     * Returns up to {@code n} rows.
     *
     * @param cursor null for the first page, else {@link Page#next()}. It is safe in a URL, stays valid when rows change,
     *     and is not secret: it encodes the sort value and the key of a row
     * @throws IllegalArgumentException if {@code n} is below 1, or the cursor is not one of this index and value
     * @throws IndexNotReadyException if the index is building or retiring
     */
    public Page<R> page(int n, @Nullable String cursor) {
        return finder.page(range, n, cursor);
    }
}
