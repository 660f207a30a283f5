package dev.tsubu;

import dev.tsubu.internal.index.query.OrderedFinder;
import dev.tsubu.internal.table.TableAccess;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.internal.table.WholeTable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows of one model in one store. The generated {@code XTable} extends it. Thread-safe.
 *
 * <p>Every call has a deadline, which time in the caller's function does not use up; bulk calls, queries and index
 * maintenance have one for each batch. A failure never looks like an absent row. Any call may throw {@link
 * StoreUnavailableException}, any read {@link CorruptRowException}, and any write {@link OutcomeUnknownException},
 * {@link LimitExceededException} or {@link UniqueViolationException}. What the store cannot do is an {@link
 * UnsupportedByStoreException}.
 *
 * @param <K> the key's type
 * @param <R> the row's type
 */
public abstract class Table<K, R> {
    static {
        TableAccess.grant(table -> ((Table<?, ?>) table).parts);
    }

    private final TableParts<K, R> parts;

    /**
     * For generated code. It does no I/O.
     *
     * @throws UnsupportedByStoreException if the schema needs what the store cannot do
     */
    protected Table(Mapper mapper, Schema<K, R> schema) {
        this.parts = mapper.partsOf(schema);
    }

    /** Returns the row, or empty if the store says that there is none. */
    public final Optional<R> get(K key) {
        return parts.reads().get(key);
    }

    /** Returns whether {@link #get} would find a row, without decoding it. On Redis it reads only a few bytes of it. */
    public final boolean exists(K key) {
        return parts.reads().exists(key);
    }

    /** Returns the rows in the order of the request, without the absent ones. The result is never partial. */
    public final Map<K, R> getAll(Collection<? extends K> keys) {
        return parts.reads().getAll(keys);
    }

    /**
     * Returns the row and starts its {@code @Ttl} again. Its columns and its version stay as they are.
     *
     * @throws IllegalStateException if the model has no {@code @Ttl}
     */
    public final Optional<R> getAndTouch(K key) {
        return parts.writes().getAndTouch(key);
    }

    /**
     * Stores {@code row} unless its key is present. Of several concurrent calls with one key, at most one succeeds.
     *
     * @return the row as stored, with a new version if it has one
     * @throws DuplicateKeyException if the key is present; nothing was written
     */
    public final R insert(R row) {
        return parts.writes().insert(row);
    }

    /**
     * Stores {@code row}.
     *
     * <p>It keeps what only a newer schema knows, as {@link #update} does, if the row has a {@code @Version} or if this
     * table has read such a row through its mapper. Otherwise it replaces the whole row, in one round trip.
     *
     * @return the row as stored, with its new version
     * @throws ConflictException if the row's version is not the stored one; 0 stands for an absent row
     * @throws SchemaMismatchException if it would have to guess which unknown content to keep; nothing was written
     */
    public final R put(R row) {
        return parts.writes().put(row);
    }

    /**
     * Does {@link #put} for each row, pipelined and not atomic. Every row is encoded before the first is
     * sent. A failure that changed no row is thrown as it is.
     *
     * @return the rows as stored, in order
     * @throws IllegalArgumentException if a key is repeated
     * @throws PartialWriteException if it failed after some rows may have been stored
     */
    public final List<R> putAll(Collection<? extends R> rows) {
        return parts.writes().putAll(rows);
    }

    /**
     * Changes a row atomically, as {@link #compute} does.
     *
     * @return the row as stored, or empty if there is none
     */
    public final Optional<R> update(K key, UnaryOperator<R> change) {
        return parts.writes().update(key, change);
    }

    /**
     * Creates, changes or deletes a row atomically, by compare-and-set.
     *
     * <p>It keeps what this version of the schema does not understand: unknown columns at any depth; the stored
     * bytes of every column and element that the function leaves the same; and, where the store can, an expiry that the
     * schema does not declare.
     *
     * @param change gets the row or empty, and returns the new row or empty to delete it. It may run several times, and
     *     may not change the key. What it throws is thrown on
     * @return the row as stored, or empty if there is none now
     * @throws ConflictException if it lost races until its deadline, or if the function returned a version other than
     *     the one that it got, that plus 1, 0 or null; nothing was written
     * @throws SchemaMismatchException if it would have to guess which unknown content to keep; nothing was written
     * @throws IllegalStateException inside the function of another update, compute or transaction, which would repeat it
     */
    public final Optional<R> compute(K key, UnaryOperator<Optional<R>> change) {
        return parts.writes().compute(key, change);
    }

    /** Returns the row, first storing what {@code create} makes if there is none. Racing callers all get one row. */
    public final R getOrCreate(K key, Function<? super K, ? extends R> create) {
        return parts.writes().getOrCreate(key, create);
    }

    /** Deletes a row, and returns whether there was one. It may also say true for a key that was being written. */
    public final boolean delete(K key) {
        return parts.writes().delete(key);
    }

    /**
     * Deletes rows, pipelined and not atomic.
     *
     * @throws PartialWriteException if it failed after some rows may have been deleted
     */
    public final void deleteAll(Collection<? extends K> keys) {
        parts.writes().deleteAll(keys);
    }

    /**
     * Returns all rows lazily, in bounded memory and in no order. A row that is present throughout comes once. If Redis
     * restarts or fails over meanwhile, the stream throws {@link StoreUnavailableException}. The stream needs no closing.
     */
    public final Stream<R> scan() {
        return parts.reads().scan();
    }

    /**
     * Returns how many rows there are: by a ready index over the whole table if there is one, as {@link Query#count} does,
     * and else by a {@link #scan} of the keys.
     */
    public final long count() {
        return new WholeTable<>(parts).count();
    }

    /**
     * Deletes all rows with their index entries, by a {@link #scan} of the keys. It is not atomic: a row that is written
     * meanwhile may stay. Indexes stay ready.
     *
     * @throws OutcomeUnknownException if it failed after some rows may have been deleted; call it again
     */
    public final void clear() {
        new WholeTable<>(parts).clear();
    }

    /** On Drip, returns the last {@code n} writes of a key that compaction has kept, oldest first. */
    public final List<Change<K, R>> history(K key, int n) {
        return parts.feed().history(key, n);
    }

    /**
     * On Drip, returns up to {@code n} writes to this table, oldest first; fewer once they add up to 4 MiB.
     *
     * @param after the last position that the caller saw, or 0
     * @param wait how long to wait for a first write; the result is empty if none came
     * @throws ChangesCompactedException if {@code after} lies in a compacted range; start again with {@link #replay}
     */
    public final List<Change<K, R>> changes(long after, int n, Duration wait) {
        return parts.feed().changes(after, n, wait);
    }

    /**
     * On Drip, hands over every write to this table that compaction has kept, oldest first.
     *
     * @return the position to resume {@link #changes} from
     * @throws ChangesCompactedException if another compaction ran meanwhile
     */
    public final long replay(Consumer<? super Change<K, R>> consumer) {
        return parts.feed().replay(consumer);
    }

    /**
     * Gives every row its index entries, repairs lost ones, and marks this schema's indexes ready, also those that were
     * dropped. It runs beside live writers, once all of them declare the indexes.
     *
     * @throws UniqueViolationException if rows share a unique value; no index is marked ready
     */
    public final IndexReport rebuildIndexes() {
        return parts.rebuild().run();
    }

    /**
     * Removes at once all index entries that no row holds, and finishes dropping indexes. It runs beside writers. There is
     * no need to schedule it: an open mapper removes such entries by itself.
     */
    public final IndexReport sweepIndexes() {
        return parts.sweep().run();
    }

    /**
     * Retires an index that this schema still declares, waits 6 seconds for other processes to notice, and removes its
     * entries. From then on its finder throws, and schemas without it may write.
     *
     * @param name the finder's name. For a column's only index, also the column's {@code @Column(name)}, else its field's
     *     name, as written or in snake case
     * @throws IllegalArgumentException if that is the name of no index, or of several
     */
    public final IndexReport dropIndex(String name) {
        return parts.sweep().drop(name);
    }

    /** For generated finders: returns the row that holds a value of a unique column. */
    protected final Optional<R> findUnique(String finder, Object value) {
        return findUniqueBy(finder, value);
    }

    /** For generated finders: returns the row that holds these values, one for each column of a unique index. */
    protected final Optional<R> findUniqueBy(String finder, Object... values) {
        return parts.finders().findUnique(finder, Arrays.asList(values));
    }

    /** For generated finders: returns the rows that hold a value of an indexed column. */
    protected final <S> Query<S, R> findOrdered(String finder, Object value) {
        return findOrderedBy(finder, value);
    }

    /** For generated finders: returns the rows that hold these values, one for each column of an ordered index. */
    protected final <S> Query<S, R> findOrderedBy(String finder, Object... values) {
        return new Query<>(parts.finders().findOrdered(finder, Arrays.asList(values)), OrderedFinder.Range.ALL);
    }

    final TableParts<K, R> parts() {
        return parts;
    }
}
