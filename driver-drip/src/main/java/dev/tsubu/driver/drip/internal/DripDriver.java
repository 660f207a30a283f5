package dev.tsubu.driver.drip.internal;

import dev.tsubu.drip.Drip;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The driver for every kind of Drip. */
public final class DripDriver implements Driver, ScanSupport, OrderedSetSupport, HistorySupport, AtomicSupport {

    private static final Set<Capability> CAPABILITIES =
            Set.copyOf(EnumSet.complementOf(EnumSet.of(Capability.FLAGS, Capability.TOUCH)));

    private final Connection connection;
    private final Rows rows;
    private final RowWrites rowWrites;
    private final Commits commits;
    private final OrderedSets sets;
    private final History history;

    DripDriver(Connection connection, Clock clock) {
        this.connection = connection;
        this.rows = new Rows(connection, clock);
        this.rowWrites = new RowWrites(connection, rows, clock);
        this.commits = new Commits(connection, rows, clock);
        this.sets = new OrderedSets(connection);
        this.history = new History(connection);
    }

    /** Returns a driver that leaves the Drip open. */
    public static Driver borrowing(Drip drip, Clock clock) {
        return new DripDriver(new Connection(drip, false, Keep.FOR_EVER.start(drip, clock)), clock);
    }

    @Override
    public String name() {
        return "drip";
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int maxValueBytes() {
        return RowWrites.MAX_ROW_BYTES;
    }

    @Override
    public @Nullable Item get(byte[] key, Deadline deadline) {
        String tag = Layout.rowTag(key);
        return Rows.item(rows.newest(List.of(tag), deadline).get(tag));
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        return rows.items(keys, deadline);
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        return rowWrites.apply(writes, deadline);
    }

    @Override
    public boolean isAtomic(byte[] prefix) {
        // Even after a server has refused: it may be upgraded while this driver is open.
        return true;
    }

    @Override
    public List<Committed> commitAll(List<Commit> batch, Deadline deadline) {
        return commits.apply(batch, deadline);
    }

    @Override
    public void ping(Deadline deadline) {
        connection.call(deadline, Drip::lastKey);
    }

    @Override
    public void probeWrites(byte[] key, boolean withSets, Deadline deadline) {
        connection.probeWrites(Layout.rowTag(key), deadline);
    }

    @Override
    public Batches<Scanned> scan(byte[] prefix) {
        return rows.scan(prefix);
    }

    @Override
    public List<@Nullable Long> ttlMillis(List<byte[]> keys, Deadline deadline) {
        return rows.ttls(keys, deadline);
    }

    @Override
    public void addAll(List<Member> members, Deadline deadline) {
        sets.setPresent(members, true, deadline);
    }

    @Override
    public void removeAll(List<Member> members, Deadline deadline) {
        sets.setPresent(members, false, deadline);
    }

    @Override
    public List<byte[]> range(
            byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending, int limit, Deadline deadline) {
        return sets.range(set, from, toExclusive, descending, limit, deadline);
    }

    @Override
    public Batches<byte[]> scanSets(byte[] prefix) {
        return sets.names(prefix);
    }

    @Override
    public Optional<String> evictionRisk(Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public List<Revision> revisions(byte[] key, long before, int n, Deadline deadline) {
        return history.revisions(key, before, n, deadline);
    }

    @Override
    public long horizon(Deadline deadline) {
        return history.horizon(deadline);
    }

    @Override
    public List<Revision> changes(
            byte[] prefix, long after, long knownHorizon, int n, Duration wait, Deadline deadline) {
        return history.changes(prefix, after, knownHorizon, n, wait, deadline);
    }

    @Override
    public void warnTo(BiConsumer<String, @Nullable Throwable> listener) {
        connection.warnTo(listener);
    }

    @Override
    public void close() {
        connection.close();
    }
}
