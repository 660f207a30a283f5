package dev.tsubu.internal.store;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.codec.RowLimits;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.TouchSupport.Touched;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A driver as one table uses it: it splits long lists, and explains failures. */
public final class Store {
    private final String table;
    private final Driver driver;
    private final Settings settings;
    private final Events events;
    private final Features features;

    public Store(String table, Driver driver, Settings settings) {
        this.table = table;
        this.driver = driver;
        this.settings = settings;
        this.events = new Events(table, settings);
        this.features = new Features(table, driver, settings);
    }

    public Settings settings() {
        return settings;
    }

    public Events events() {
        return events;
    }

    /** Starts a call that no user made, and that the listener is not told of. It may rest between its batches. */
    public Call backgroundCall(String operation, Runnable betweenBatches) {
        return new Call(table, operation, null, settings.timeout(), betweenBatches);
    }

    public Backoff backoff(Call call) {
        return new Backoff(call, settings.timeout());
    }

    public Features features() {
        return features;
    }

    /** Refuses a write that the store cannot take, before anything is sent. */
    public void check(Write write, Call call, Object key) {
        byte[] value = write.value();
        int limit = Math.min(RowLimits.MAX_BYTES, driver.maxValueBytes());
        if (value != null && value.length > limit) {
            throw new LimitExceededException(
                    call.message("the row has " + value.length + " bytes, and the limit on " + driver.name() + " is "
                            + limit + ". No row was changed"),
                    key,
                    null);
        }
        features.require(call.operation(), write.needs());
    }

    public @Nullable Item get(byte[] key, Call call) {
        try {
            return driver.get(key, call.deadline());
        } catch (MapperException e) {
            throw call.explainSideStep(e);
        }
    }

    /** Reads distinct keys. */
    public List<@Nullable Item> getAll(List<byte[]> keys, Call call) {
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (List<byte[]> part : Chunks.of(keys, Chunks.DRIVER_LIMIT)) {
            if (part.size() == 1) {
                items.add(get(part.get(0), call));
            } else {
                items.addAll(ask(call, () -> driver.getAll(part, call.deadline())));
            }
        }
        return items;
    }

    /** Reads at least the first {@code length} bytes of up to 1,000 distinct keys or, if that is negative, the last. */
    public List<byte @Nullable []> peekAll(List<byte[]> keys, int length, Call call) {
        return keys.isEmpty() ? List.of() : ask(call, () -> driver.peekAll(keys, length, call.deadline()));
    }

    /** Returns whether a read can find a row of this model that has expired, which only the whole row tells. */
    public boolean showsExpired(ModelDescriptor model) {
        return model.expiresAt() != null && driver.expiresLate();
    }

    /** Reads distinct keys for writes that keep their expiry. Where the store cannot keep it, the read tells it if it can. */
    public List<@Nullable Item> getAllToKeepExpiry(List<byte[]> keys, Call call) {
        if (features.has(Capability.KEEP_EXPIRY) || !features.has(Capability.EXPIRY)) {
            return getAll(keys, call);
        }
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (List<byte[]> part : Chunks.of(keys, Chunks.DRIVER_LIMIT)) {
            items.addAll(ask(call, () -> driver.getAllWithExpiry(part, call.deadline())));
        }
        return items;
    }

    /** Returns the milliseconds that each of up to 1,000 distinct keys has left: 0 for ever, null if it is absent. */
    public List<@Nullable Long> ttlMillis(List<byte[]> keys, Call call) {
        return keys.isEmpty() ? List.of() : ask(call, () -> scans().ttlMillis(keys, call.deadline()));
    }

    /** Returns why the store may drop keys that have no expiry, if it may. */
    public Optional<String> evictionRisk(Call call) {
        return ask(call, () -> sets().evictionRisk(call.deadline()));
    }

    /** Writes distinct keys. It throws no {@link MapperException}: failures come back as the driver gave them. */
    public List<WriteResult> writeAll(List<Write> writes, Call call) {
        if (writes.size() == 1) {
            return List.of(write(writes.get(0), call));
        }
        List<WriteResult> results = new ArrayList<>(writes.size());
        for (List<Write> part : Chunks.of(writes, Chunks.DRIVER_LIMIT)) {
            try {
                results.addAll(driver.writeAll(part, call.deadline()));
            } catch (MapperException e) {
                results.addAll(Collections.nCopies(part.size(), WriteResult.failed(e)));
            } finally {
                settings.ownWrites().ended(part, Write::key);
            }
        }
        return results;
    }

    /** Returns whether one commit can span the keys that start with {@code prefix}. It does no I/O. */
    public boolean isAtomic(byte[] prefix) {
        // A driver that wraps another may pass on its capabilities without knowing this one.
        return features.has(Capability.ATOMIC_COMMIT)
                && driver instanceof AtomicSupport atomic
                && atomic.isAtomic(prefix);
    }

    /** Sends commits. It throws no {@link MapperException}: failures come back as the driver gave them. */
    public List<Committed> commitAll(List<Commit> commits, Call call) {
        List<Committed> results = new ArrayList<>(commits.size());
        for (List<Commit> part : Chunks.of(commits, Chunks.DRIVER_LIMIT)) {
            try {
                results.addAll(((AtomicSupport) driver).commitAll(part, call.deadline()));
            } catch (MapperException e) {
                results.addAll(Collections.nCopies(part.size(), Committed.failed(e)));
            } finally {
                tellOwnWrites(part);
            }
        }
        return results;
    }

    public boolean canTouch() {
        return features.has(Capability.TOUCH) && driver instanceof TouchSupport;
    }

    /** Calls {@link TouchSupport#getAndTouch}. */
    public @Nullable Touched getAndTouch(
            byte[] key, Duration ttl, byte[] exceptPrefix, boolean onlyIfExpiring, Call call) {
        long millis = Write.millisOf(ttl);
        try {
            return ((TouchSupport) driver).getAndTouch(key, millis, exceptPrefix, onlyIfExpiring, call.deadline());
        } catch (MapperException e) {
            throw call.explain(e);
        } finally {
            settings.ownWrites().ended(key);
        }
    }

    /** Makes writes that change no row, and returns whether each was applied. */
    public List<Boolean> writeAside(List<Write> writes, Call call) {
        List<Boolean> applied = new ArrayList<>(writes.size());
        for (WriteResult result : writeAll(writes, call)) {
            MapperException failure = result.failure();
            if (failure != null) {
                throw call.explainSideStep(failure);
            }
            applied.add(result.applied());
        }
        return applied;
    }

    /** Makes one write that changes no row, and returns whether it was applied. */
    public boolean writeAside(Write write, Call call) {
        return writeAside(List.of(write), call).get(0);
    }

    /** Returns the item that an applied put has left, or null if the driver needs a read to tell. */
    public @Nullable Item itemOf(byte[] value) {
        return driver.comparesValues() ? new Item(value, 0, 0) : null;
    }

    /** Makes conditional puts that change no row, and returns what each key may hold now; null if it is not known. */
    public List<@Nullable Item> putAndReadBack(List<Write> puts, Call call) {
        List<Boolean> applied = writeAside(puts, call);
        if (!driver.comparesValues() && applied.contains(true)) {
            return getAll(puts.stream().map(Write::key).toList(), call);
        }
        List<@Nullable Item> items = new ArrayList<>();
        for (int i = 0; i < puts.size(); i++) {
            byte[] value = puts.get(i).value();
            items.add(applied.get(i) && value != null ? itemOf(value) : null);
        }
        return items;
    }

    /** Runs a step on the driver that changes no row and has no answer. */
    private void tell(Call call, Runnable step) {
        ask(call, () -> {
            step.run();
            return true;
        });
    }

    /** Runs a step on the driver that changes no row. */
    public <T extends @Nullable Object> T ask(Call call, Supplier<T> step) {
        try {
            return step.get();
        } catch (MapperException e) {
            throw call.explainSideStep(e);
        }
    }

    /** Returns the next batch of a walk, under a deadline of its own, or null at the end. */
    public <T> @Nullable List<T> next(Batches<T> batches, Call call) {
        call.nextBatch();
        return ask(call, () -> batches.next(call.deadline()));
    }

    /** Hands over the rest of a walk, in batches of a bounded size that each have a deadline of their own. */
    public <T> void walk(Batches<T> batches, Call call, Consumer<List<T>> action) {
        for (List<T> batch = next(batches, call); batch != null; batch = next(batches, call)) {
            for (List<T> part : Chunks.of(batch, Chunks.BATCH)) {
                call.nextBatch();
                action.accept(part);
            }
        }
    }

    /** Adds members to ordered sets. After a failure, any of them may have been added. */
    public void addMembers(List<Member> members, Call call) {
        for (List<Member> part : Chunks.of(members, Chunks.DRIVER_LIMIT)) {
            tell(call, () -> sets().addAll(part, call.deadline()));
        }
    }

    /** Removes members from ordered sets. After a failure, any of them may have been removed. */
    public void removeMembers(List<Member> members, Call call) {
        for (List<Member> part : Chunks.of(members, Chunks.DRIVER_LIMIT)) {
            tell(call, () -> sets().removeAll(part, call.deadline()));
        }
    }

    public ScanSupport scans() {
        return (ScanSupport) driver;
    }

    public OrderedSetSupport sets() {
        return (OrderedSetSupport) driver;
    }

    public HistorySupport history() {
        return (HistorySupport) driver;
    }

    private WriteResult write(Write write, Call call) {
        try {
            return WriteResult.of(driver.write(write, call.deadline()));
        } catch (MapperException e) {
            return WriteResult.failed(e);
        } finally {
            settings.ownWrites().ended(write.key());
        }
    }

    private void tellOwnWrites(List<Commit> commits) {
        OwnWrites ownWrites = settings.ownWrites();
        if (ownWrites.areWatched()) {
            for (Commit commit : commits) {
                ownWrites.ended(commit.writes(), Write::key);
            }
        }
    }
}
