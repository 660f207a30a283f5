package dev.tsubu;

import dev.tsubu.internal.index.query.OrderedFinder;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an {@code @Index} lists under some values, or for the whole table, in order. Immutable; making one does no I/O.
 *
 * <p>A row whose indexed value and sort value stay the same is returned exactly once, whatever else is written
 * meanwhile. A row whose sort value moves past the reader between two batches may be missed, or returned or
 * counted twice. Every call that reads throws {@link IndexNotReadyException} if the index is building or retiring.
 *
 * @param <S> the type of the {@code orderBy} column, else of the key
 */
public final class Query<S, R> {
    private final OrderedFinder<?, R> finder;
    private final OrderedFinder.Range range;
    private final long skip;

    Query(OrderedFinder<?, R> finder, OrderedFinder.Range range) {
        this(finder, range, 0);
    }

    private Query(OrderedFinder<?, R> finder, OrderedFinder.Range range, long skip) {
        this.finder = finder;
        this.range = range;
        this.skip = skip;
    }

    /**
     * Returns the rows that are in this query or in {@code other}, in one order and each once. However many queries are
     * joined, only the rows that are returned are read.
     *
     * @throws IllegalArgumentException unless both are just as one finder of one mapper, or {@code or}, returned them
     */
    public Query<S, R> or(Query<S, R> other) {
        if (!isPlain() || !other.isPlain()) {
            throw new IllegalArgumentException("Call or before range, among, descending and skip, which then hold for"
                    + " all of the joined queries");
        }
        return new Query<>(finder.or(other.finder), range);
    }

    /**
     * Returns this query for the rows whose sort value is one of these, in place of any given earlier. A range holds as
     * well. Without {@code orderBy} the sort values are keys, so this narrows a query to keys that another has found. It
     * looks up each value in the index, and reads only the rows that are returned.
     */
    public Query<S, R> among(Collection<? extends S> sortValues) {
        return new Query<>(finder.among(sortValues), range, skip);
    }

    /**
     * Returns this query for the sort values from {@code from} up to {@code toExclusive}, in place of any earlier range.
     * Null is no bound. Rows with a null sort value come first, so a lower bound leaves them out.
     */
    public Query<S, R> range(@Nullable S from, @Nullable S toExclusive) {
        return new Query<>(finder, finder.between(range, from, toExclusive), skip);
    }

    /** Returns this query from the highest sort value down. The range keeps its meaning. */
    public Query<S, R> descending() {
        return new Query<>(finder, range.downwards(), skip);
    }

    /**
     * Returns this query without its first {@code n} rows, in place of any earlier skip. They are the first of its range
     * and direction, whichever was given first. A cursor already lies past them, so a page that has one skips no more.
     *
     * @throws IllegalArgumentException if {@code n} is negative
     */
    public Query<S, R> skip(long n) {
        if (n < 0) {
            throw new IllegalArgumentException("A query skips 0 rows or more, not " + n);
        }
        return new Query<>(finder, range, n);
    }

    /** Returns the first row, or empty if there is none. */
    public Optional<R> first() {
        return finder.first(range, skip);
    }

    /**
     * Returns exactly how many rows {@link #stream} would give. On a clean index it reads no row, and on one Redis is then
     * one round trip. Otherwise it checks each entry against its row.
     */
    public long count() {
        return Math.max(0, finder.count(range) - skip);
    }

    /**
     * Returns a number that is never below {@link #count}, without reading a row. It also counts the entries of rows that
     * have expired or are being written, until those are removed.
     */
    public long estimateCount() {
        return Math.max(0, finder.estimateCount(range) - skip);
    }

    /**
     * Returns the rows lazily, read in batches that each have a deadline of their own.
     *
     * @throws IndexNotReadyException from the stream, if the index is building or retiring
     */
    public Stream<R> stream() {
        return finder.stream(range, skip);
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
        return finder.page(range, skip, n, cursor);
    }

    private boolean isPlain() {
        return skip == 0 && range.equals(OrderedFinder.Range.ALL) && finder.isWhole();
    }
}
