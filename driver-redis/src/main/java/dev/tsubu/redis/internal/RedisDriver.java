package dev.tsubu.redis.internal;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows as Redis strings, and ordered sets as sorted sets in which every score is 0. */
final class RedisDriver implements Driver, ScanSupport, OrderedSetSupport {
    private static final Set<Capability> CAPABILITIES = Set.of(
            Capability.INSERT,
            Capability.COMPARE_AND_SET,
            Capability.COMPARE_AND_DELETE,
            Capability.EXPIRY,
            Capability.KEEP_EXPIRY,
            Capability.SCAN,
            Capability.ORDERED_SETS);
    private static final int MAX_VALUE_BYTES = 512 * 1024 * 1024;

    private static final byte[] GET = Command.bytes("GET");
    private static final byte[] MGET = Command.bytes("MGET");
    private static final byte[] EXISTS = Command.bytes("EXISTS");
    private static final byte[] ZADD = Command.bytes("ZADD");
    private static final byte[] ZREM = Command.bytes("ZREM");
    private static final byte[] ZRANGEBYLEX = Command.bytes("ZRANGEBYLEX");
    private static final byte[] ZREVRANGEBYLEX = Command.bytes("ZREVRANGEBYLEX");
    private static final byte[] LIMIT = Command.bytes("LIMIT");
    private static final byte[] ZERO = {'0'};

    private final Topology topology;
    private final Router router;

    RedisDriver(Topology topology) {
        this.topology = topology;
        router = new Router(topology);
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
        return item(router.ask(Command.read(GET, key), deadline));
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        if (keys.size() < 2 || topology instanceof Cluster) {
            return getEach(keys, deadline);
        }
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        List<byte[]> missing = new ArrayList<>();
        for (Object value : Replies.list(router.ask(readMany(MGET, keys), deadline))) {
            if (value == null) {
                missing.add(keys.get(items.size()));
            }
            items.add(item(value));
        }
        // MGET gives nil for a key of another type too, where GET gives an error.
        boolean trulyAbsent = missing.isEmpty() || Replies.number(router.ask(readMany(EXISTS, missing), deadline)) == 0;
        return trulyAbsent ? items : getEach(keys, deadline);
    }

    @Override
    public boolean write(Write write, Deadline deadline) {
        return Writes.applied(router.ask(Writes.command(write), deadline));
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        Command merged = topology instanceof Cluster ? null : Writes.merged(writes);
        if (merged != null) {
            router.run(List.of(merged), deadline);
            return Collections.nCopies(writes.size(), Writes.resultOf(merged));
        }
        List<Command> commands = writes.stream().map(Writes::command).toList();
        router.run(commands, deadline);
        return commands.stream().map(Writes::resultOf).toList();
    }

    @Override
    public Batches<Scanned> scan(byte[] prefix) {
        return new RowScan(router, new KeyScan(topology, router, prefix, null));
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
        byte[] low = bound('[', from);
        byte[] high = toExclusive == null ? new byte[] {'+'} : bound('(', toExclusive);
        byte[] count = Command.bytes(Integer.toString(limit));
        Command command = descending
                ? Command.read(ZREVRANGEBYLEX, set, high, low, LIMIT, ZERO, count)
                : Command.read(ZRANGEBYLEX, set, low, high, LIMIT, ZERO, count);
        return Replies.list(router.ask(command, deadline)).stream()
                .map(Replies::bytes)
                .toList();
    }

    @Override
    public Batches<byte[]> scanSets(byte[] prefix) {
        return new KeyScan(topology, router, prefix, "zset");
    }

    @Override
    public Optional<String> evictionRisk(Deadline deadline) {
        for (Command info : askMasters(deadline, "INFO", "memory")) {
            String policy = Replies.infoField(info, "maxmemory_policy").orElse("");
            if (policy.startsWith("allkeys-")) {
                return Optional.of(info.triedAt() + " has maxmemory-policy " + policy
                        + ", so it may evict any key; use noeviction or a volatile- policy");
            }
        }
        return Optional.empty();
    }

    @Override
    public void ping(Deadline deadline) {
        askMasters(deadline, "PING").forEach(Command::result);
    }

    @Override
    public void close() {
        topology.close();
    }

    private List<@Nullable Item> getEach(List<byte[]> keys, Deadline deadline) {
        List<Command> commands = new ArrayList<>(keys.size());
        for (byte[] key : keys) {
            commands.add(Command.read(GET, key));
        }
        router.run(commands, deadline);
        List<@Nullable Item> items = new ArrayList<>(keys.size());
        for (Command command : commands) {
            items.add(item(command.result()));
        }
        return items;
    }

    private void changeSets(List<Command> commands, Deadline deadline) {
        router.run(commands, deadline);
        for (Command command : commands) {
            MapperException failure = command.failure();
            if (failure != null) {
                boolean changed = commands.stream().anyMatch(each -> each.isInDoubt() || each.reply() instanceof Long);
                throw changed && !command.isInDoubt()
                        ? new OutcomeUnknownException(String.valueOf(failure.getMessage()), null, failure)
                        : failure;
            }
        }
    }

    private List<Command> askMasters(Deadline deadline, String... arguments) {
        List<Command> commands = topology.masters(deadline).stream()
                .map(master -> Command.control(arguments).at(master))
                .toList();
        router.run(commands, deadline);
        return commands;
    }

    private static Command readMany(byte[] name, List<byte[]> keys) {
        return Command.read(Command.join(new byte[][] {name}, keys.toArray(new byte[0][])));
    }

    private static @Nullable Item item(@Nullable Object value) {
        return value == null ? null : new Item((byte[]) value, 0, 0);
    }

    private static byte[] bound(char kind, byte[] member) {
        byte[] bound = new byte[member.length + 1];
        bound[0] = (byte) kind;
        System.arraycopy(member, 0, bound, 1, member.length);
        return bound;
    }
}
