package dev.tsubu.it.index;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A store behind a bad network, for actors in {@link Lockstep}. Each batch falls apart into single operations in any
 * order; before each, others may run, and each may crash its caller, fail, lose its reply or arrive late.
 */
final class UnreliableDriver implements Driver, ScanSupport, OrderedSetSupport, AtomicSupport {
    /** The death of the calling process, which no clean-up survives. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;
    }

    private final Driver store;
    private final Random random;
    private final Runnable beforeEach;
    private final Runnable afterWrite;
    private final boolean comparesValues;
    private final List<Runnable> late = new ArrayList<>();

    /** Takes a driver with tokens, and can make it compare values, as Redis does. */
    UnreliableDriver(Driver store, boolean comparesValues, Random random, Runnable beforeEach, Runnable afterWrite) {
        this.store = store;
        this.comparesValues = comparesValues;
        this.random = random;
        this.beforeEach = beforeEach;
        this.afterWrite = afterWrite;
    }

    /** Delivers the writes that are still on their way. */
    void drain() {
        late.forEach(Runnable::run);
        late.clear();
    }

    @Override
    public String name() {
        return "unreliable";
    }

    @Override
    public Set<Capability> capabilities() {
        return store.capabilities();
    }

    @Override
    public int maxValueBytes() {
        return store.maxValueBytes();
    }

    @Override
    public boolean comparesValues() {
        return comparesValues;
    }

    @Override
    public Item get(byte[] key, Deadline deadline) {
        return read(() -> store.get(key, deadline));
    }

    @Override
    public List<Item> getAll(List<byte[]> keys, Deadline deadline) {
        return inAnyOrder(keys, key -> get(key, deadline));
    }

    @Override
    public boolean write(Write write, Deadline deadline) {
        return change(() -> store.write(comparesValues ? byValue(write, deadline) : write, deadline));
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        return inAnyOrder(writes, write -> {
            try {
                return WriteResult.of(write(write, deadline));
            } catch (MapperException e) {
                return WriteResult.failed(e);
            }
        });
    }

    @Override
    public boolean isAtomic(byte[] prefix) {
        return true;
    }

    @Override
    public List<Committed> commitAll(List<Commit> commits, Deadline deadline) {
        return inAnyOrder(commits, commit -> {
            try {
                return random.nextInt(25) == 0
                        ? Committed.NOT_NOW
                        : change(() -> commit(commit, deadline), result -> result.status() == Committed.Status.APPLIED);
            } catch (MapperException e) {
                return Committed.failed(e);
            }
        });
    }

    @Override
    public void addAll(List<Member> members, Deadline deadline) {
        changeEach(members, member -> sets().addAll(List.of(member), deadline));
    }

    @Override
    public void removeAll(List<Member> members, Deadline deadline) {
        changeEach(members, member -> sets().removeAll(List.of(member), deadline));
    }

    @Override
    public List<byte[]> range(byte[] set, byte[] from, byte[] to, boolean descending, int limit, Deadline deadline) {
        return read(() -> sets().range(set, from, to, descending, limit, deadline));
    }

    @Override
    public Batches<Scanned> scan(byte[] prefix) {
        Batches<Scanned> batches = ((ScanSupport) store).scan(prefix);
        return deadline -> read(() -> batches.next(deadline));
    }

    @Override
    public Batches<byte[]> scanSets(byte[] prefix) {
        Batches<byte[]> batches = sets().scanSets(prefix);
        return deadline -> read(() -> batches.next(deadline));
    }

    @Override
    public Optional<String> evictionRisk(Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public void ping(Deadline deadline) {
        store.ping(deadline);
    }

    @Override
    public void close() {
        store.close();
    }

    private OrderedSetSupport sets() {
        return (OrderedSetSupport) store;
    }

    private Committed commit(Commit commit, Deadline deadline) {
        Commit sent = comparesValues
                ? new Commit(
                        commit.checks().stream()
                                .map(check -> new Check(check.key(), byValue(check.key(), check.item(), deadline)))
                                .toList(),
                        commit.writes().stream()
                                .map(write -> byValue(write, deadline))
                                .toList(),
                        commit.added(),
                        commit.removed())
                : commit;
        return ((AtomicSupport) store).commitAll(List.of(sent), deadline).get(0);
    }

    private Write byValue(Write write, Deadline deadline) {
        return write.expected() == null ? write : write.ifUnchanged(byValue(write.key(), write.expected(), deadline));
    }

    private Item byValue(byte[] key, Item expected, Deadline deadline) {
        Item now = store.get(key, deadline);
        return now != null && expected != null && Arrays.equals(now.value(), expected.value()) ? now : expected;
    }

    private <T> T read(Supplier<T> operation) {
        beforeEach.run();
        if (!late.isEmpty() && random.nextInt(30) == 0) {
            late.remove(random.nextInt(late.size())).run();
        }
        return switch (random.nextInt(120)) {
            case 0 -> throw new Crash();
            case 1 -> throw new StoreUnavailableException("not sent");
            default -> operation.get();
        };
    }

    private boolean change(Supplier<Boolean> operation) {
        return change(operation, applied -> applied);
    }

    private <T> T change(Supplier<T> operation, Predicate<T> applied) {
        return read(() -> {
            switch (random.nextInt(60)) {
                case 0 -> apply(operation, applied);
                case 1, 2 -> late.add(() -> apply(operation, applied));
                case 3 -> {}
                default -> {
                    return apply(operation, applied);
                }
            }
            throw new OutcomeUnknownException("no reply");
        });
    }

    private <T> T apply(Supplier<T> operation, Predicate<T> applied) {
        T result = operation.get();
        if (applied.test(result)) {
            afterWrite.run();
        }
        return result;
    }

    private void changeEach(List<Member> members, Consumer<Member> operation) {
        inAnyOrder(
                members,
                member -> change(() -> {
                    operation.accept(member);
                    return true;
                }));
    }

    private <T, R> List<R> inAnyOrder(List<T> batch, Function<T, R> operation) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, batch.size()).boxed().toList());
        Collections.shuffle(order, random);
        List<R> results = new ArrayList<>(Collections.nCopies(batch.size(), null));
        order.forEach(i -> results.set(i, operation.apply(batch.get(i))));
        return results;
    }
}
