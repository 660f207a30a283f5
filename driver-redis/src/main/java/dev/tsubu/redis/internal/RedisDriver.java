package dev.tsubu.redis.internal;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.KeyScan;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.RedisException;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.IncrementSupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.WatchSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows as Redis strings, and ordered sets as sorted sets in which every score is 0. */
final class RedisDriver
        implements Driver, ScanSupport, OrderedSetSupport, AtomicSupport, TouchSupport, IncrementSupport, WatchSupport {
    private static final Set<Capability> CAPABILITIES = Set.of(
            Capability.INSERT,
            Capability.COMPARE_AND_SET,
            Capability.COMPARE_AND_DELETE,
            Capability.EXPIRY,
            Capability.KEEP_EXPIRY,
            Capability.SCAN,
            Capability.ORDERED_SETS,
            Capability.ATOMIC_COMMIT,
            Capability.TOUCH);
    private static final int MAX_VALUE_BYTES = 512 * 1024 * 1024;

    private static final byte[] GET = Command.bytes("GET");
    private static final byte[] MGET = Command.bytes("MGET");
    private static final byte[] EXISTS = Command.bytes("EXISTS");
    private static final byte[] ZADD = Command.bytes("ZADD");
    private static final byte[] ZREM = Command.bytes("ZREM");
    private static final byte[] ZERO = {'0'};

    private final RedisClient client;
    private final boolean acceptsEviction;
    private final Watches watches;
    /** Whether one command may name any keys. A proxy that hides a cluster says no only once it is tried. */
    private volatile boolean mixesSlots;

    RedisDriver(RedisClient client, boolean acceptsEviction) {
        this.client = client;
        this.acceptsEviction = acceptsEviction;
        watches = new Watches(client);
        mixesSlots = !client.isSharded();
    }

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public Set<Capability> capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int maxValueBytes() {
        return MAX_VALUE_BYTES;
    }

    @Override
    public boolean comparesValues() {
        return true;
    }

    @Override
    public @Nullable Item get(byte[] key, Deadline deadline) {
        return item(ask(Command.read(GET, key), deadline));
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        if (keys.size() < 2 || !mixesSlots) {
            return getEach(keys, deadline);
        }
        Command values = readMany(MGET, keys);
        if (!runAcrossSlots(values, deadline)) {
            return getEach(keys, deadline);
        }
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        List<byte[]> missing = new ArrayList<>();
        for (Object value : Replies.list(Failures.resultOf(values))) {
            if (value == null) {
                missing.add(keys.get(items.size()));
            }
            items.add(item(value));
        }
        // MGET gives nil for a key of another type too, where GET gives an error.
        return missing.isEmpty() || areAbsent(missing, deadline) ? items : getEach(keys, deadline);
    }

    @Override
    public List<byte @Nullable []> peekAll(List<byte[]> keys, int length, Deadline deadline) {
        return Peeks.read(client, keys, length, deadline);
    }

    @Override
    public boolean write(Write write, Deadline deadline) {
        return Writes.applied(ask(Writes.command(write), deadline));
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        Command merged = mixesSlots ? Writes.merged(writes) : null;
        if (merged != null && runAcrossSlots(merged, deadline)) {
            return Collections.nCopies(writes.size(), Writes.resultOf(merged));
        }
        List<Command> commands = writes.stream().map(Writes::command).toList();
        client.run(commands, deadline::remainingNanos);
        return commands.stream().map(Writes::resultOf).toList();
    }

    @Override
    public boolean isAtomic(byte[] prefix) {
        return mixesSlots || Commits.hasHashTag(prefix);
    }

    @Override
    public List<Committed> commitAll(List<Commit> commits, Deadline deadline) {
        List<Committed> results = Commits.run(client, commits, deadline);
        if (results.contains(Committed.NOT_HERE)) {
            mixesSlots = false;
        }
        return results;
    }

    @Override
    public @Nullable Touched getAndTouch(
            byte[] key, long ttlMillis, byte[] exceptPrefix, boolean onlyIfExpiring, Deadline deadline) {
        Command touch = Touches.command(key, ttlMillis, exceptPrefix, onlyIfExpiring);
        return Touches.resultOf(client.run(touch, deadline::remainingNanos));
    }

    @Override
    public long increment(byte[] key, long delta, long ttlMillis, Deadline deadline) {
        return Increments.resultOf(client.run(Increments.command(key, delta, ttlMillis), deadline::remainingNanos));
    }

    @Override
    public Batches<Scanned> scan(byte[] prefix) {
        return new RowScan(client, keys(prefix, null));
    }

    @Override
    public Batches<Peeked> scanStarts(byte[] prefix, int length) {
        return new Peeks(client, keys(prefix, "string"), length);
    }

    @Override
    public List<@Nullable Long> ttlMillis(List<byte[]> keys, Deadline deadline) {
        List<Command> commands = keys.stream().map(RowScan::askTtl).toList();
        client.run(commands, deadline::remainingNanos);
        List<@Nullable Long> ttls = new ArrayList<>(keys.size());
        commands.forEach(command -> ttls.add(RowScan.ttlMillisOf(command)));
        return ttls;
    }

    @Override
    public void addAll(List<Member> members, Deadline deadline) {
        changeSets(
                members.stream()
                        .map(member -> Command.write(ZADD, member.set(), ZERO, member.bytes()))
                        .toList(),
                deadline);
    }

    @Override
    public void removeAll(List<Member> members, Deadline deadline) {
        changeSets(
                members.stream()
                        .map(member -> Command.write(ZREM, member.set(), member.bytes()))
                        .toList(),
                deadline);
    }

    @Override
    public List<byte[]> range(
            byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending, int limit, Deadline deadline) {
        Command command = Spans.range(new Span(set, from, toExclusive, descending), limit);
        return Spans.membersOf(ask(command, deadline));
    }

    @Override
    public List<List<byte[]>> rangeAll(List<Span> spans, int limit, Deadline deadline) {
        List<Command> commands =
                spans.stream().map(span -> Spans.range(span, limit)).toList();
        client.run(commands, deadline::remainingNanos);
        return commands.stream()
                .map(command -> Spans.membersOf(Failures.resultOf(command)))
                .toList();
    }

    @Override
    public Long countAll(List<Span> spans, Deadline deadline) {
        List<Command> commands = spans.stream().map(Spans::count).toList();
        client.run(commands, deadline::remainingNanos);
        return commands.stream()
                .mapToLong(command -> Replies.number(Failures.resultOf(command)))
                .sum();
    }

    @Override
    public Tally tally(Span span, long n, byte @Nullable [] key, Deadline deadline) {
        if (key != null && mixesSlots) {
            Command both = Spans.tally(span, n, key);
            if (runAcrossSlots(both, deadline)) {
                return Spans.tallyOf(Failures.resultOf(both));
            }
        }
        // Even in one slot, a command of two keys is refused while the slot moves.
        Tally alone = Spans.tallyOf(ask(Spans.tally(span, n), deadline));
        return key == null ? alone : new Tally(alone.count(), alone.nth(), get(key, deadline));
    }

    @Override
    public boolean acceptsEviction() {
        return acceptsEviction;
    }

    @Override
    public Batches<byte[]> scanSets(byte[] prefix) {
        return keys(prefix, "zset");
    }

    @Override
    public Optional<String> evictionRisk(Deadline deadline) {
        return acceptsEviction ? Optional.empty() : Failures.translating(() -> Eviction.riskOn(client, deadline));
    }

    @Override
    public Watch watch(byte[] prefix, Listener listener) {
        return watches.add(prefix, listener);
    }

    @Override
    public void ping(Deadline deadline) {
        Failures.translating(() -> client.askMasters(deadline::remainingNanos, "PING"))
                .forEach(Failures::resultOf);
    }

    @Override
    public void probeWrites(byte[] key, boolean withSets, Deadline deadline) {
        WriteProbe.run(client, key, withSets, deadline);
    }

    @Override
    public void close() {
        client.close();
        watches.close();
    }

    private List<@Nullable Item> getEach(List<byte[]> keys, Deadline deadline) {
        List<Command> commands = new ArrayList<>(keys.size());
        for (byte[] key : keys) {
            commands.add(Command.read(GET, key));
        }
        client.run(commands, deadline::remainingNanos);
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (Command command : commands) {
            items.add(item(Failures.resultOf(command)));
        }
        return items;
    }

    private void changeSets(List<Command> commands, Deadline deadline) {
        client.run(commands, deadline::remainingNanos);
        for (Command command : commands) {
            MapperException failure = Failures.of(command);
            if (failure != null) {
                boolean changed = commands.stream().anyMatch(each -> each.isInDoubt() || each.reply() instanceof Long);
                throw changed && !command.isInDoubt()
                        ? new OutcomeUnknownException(String.valueOf(failure.getMessage()), null, failure)
                        : failure;
            }
        }
    }

    private boolean areAbsent(List<byte[]> keys, Deadline deadline) {
        Command count = readMany(EXISTS, keys);
        return runAcrossSlots(count, deadline) && Replies.number(Failures.resultOf(count)) == 0;
    }

    /** Runs a command of several keys, and returns false if it was refused unexecuted for spanning slots. */
    private boolean runAcrossSlots(Command command, Deadline deadline) {
        client.run(command, deadline::remainingNanos);
        if (command.spannedSlots()) {
            mixesSlots = false;
            return false;
        }
        return true;
    }

    private @Nullable Object ask(Command command, Deadline deadline) {
        return Failures.resultOf(client.run(command, deadline::remainingNanos));
    }

    private Batches<byte[]> keys(byte[] prefix, @Nullable String type) {
        KeyScan scan = client.scan(prefix, type);
        return deadline -> {
            try {
                return scan.next(deadline::remainingNanos);
            } catch (RedisException e) {
                throw Failures.translate(e);
            }
        };
    }

    private static Command readMany(byte[] name, List<byte[]> keys) {
        return Command.read(Command.join(new byte[][] {name}, keys.toArray(new byte[0][])));
    }

    static @Nullable Item item(@Nullable Object value) {
        return value == null ? null : new Item((byte[]) value, 0, 0);
    }
}
