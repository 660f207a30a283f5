package dev.tsubu.redis.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches the value and expiry of each key of a walk. It asks for the sizes first, to bound a batch in bytes. */
final class RowScan implements Batches<Scanned> {
    private static final long MAX_BATCH_BYTES = 4 * 1024 * 1024;
    private static final long NO_EXPIRY = -1;
    private static final long NO_KEY = -2;
    private static final byte[] STRLEN = Command.bytes("STRLEN");
    private static final byte[] TYPE = Command.bytes("TYPE");
    private static final byte[] GET = Command.bytes("GET");
    private static final byte[] PTTL = Command.bytes("PTTL");

    private final RedisClient client;
    private final Batches<byte[]> walk;

    // A call that fails leaves these as they were, so that the next call skips nothing.
    private List<byte[]> unsized = List.of();
    private List<Command> sized = List.of();

    RowScan(RedisClient client, Batches<byte[]> walk) {
        this.client = client;
        this.walk = walk;
    }

    @Override
    public @Nullable List<Scanned> next(Deadline deadline) {
        if (sized.isEmpty()) {
            List<byte[]> keys = unsized.isEmpty() ? walk.next(deadline) : unsized;
            if (keys == null) {
                return null;
            }
            unsized = keys;
            sized = measure(keys, deadline);
            unsized = List.of();
        }
        int count = 0;
        for (long bytes = 0; count < sized.size() && bytes < MAX_BATCH_BYTES; count++) {
            bytes += Replies.number(sized.get(count).reply());
        }
        List<Scanned> rows = fetch(sized.subList(0, count), deadline);
        sized = sized.subList(count, sized.size());
        return rows;
    }

    static Command askTtl(byte[] key) {
        return Command.read(PTTL, key);
    }

    /** Reads the reply to {@link #askTtl}: null for an absent key, and 0 for one that never expires. */
    static @Nullable Long ttlMillisOf(Command asked) {
        long ttl = Replies.number(Failures.resultOf(asked));
        if (ttl == NO_KEY) {
            return null;
        }
        return ttl == NO_EXPIRY ? 0 : Math.max(1, ttl);
    }

    /** Returns the answered STRLEN of each string. Ordered sets are left out; any other type is an error. */
    private List<Command> measure(List<byte[]> keys, Deadline deadline) {
        List<Command> lengths =
                keys.stream().map(key -> Command.read(STRLEN, key)).toList();
        client.run(lengths, deadline::remainingNanos);
        List<Command> strings = new ArrayList<>();
        List<Command> others = new ArrayList<>();
        for (Command length : lengths) {
            if (length.failedWith("WRONGTYPE")) {
                others.add(length);
            } else {
                Failures.resultOf(length);
                strings.add(length);
            }
        }
        List<Command> types =
                others.stream().map(other -> Command.read(TYPE, keyOf(other))).toList();
        client.run(types, deadline::remainingNanos);
        for (int i = 0; i < types.size(); i++) {
            if (!Set.of("zset", "none").contains(Replies.text(Failures.resultOf(types.get(i))))) {
                Failures.resultOf(others.get(i));
            }
        }
        return strings;
    }

    private List<Scanned> fetch(List<Command> lengths, Deadline deadline) {
        List<Command> commands = new ArrayList<>();
        for (Command length : lengths) {
            commands.add(Command.read(GET, keyOf(length)));
            commands.add(askTtl(keyOf(length)));
        }
        client.run(commands, deadline::remainingNanos);
        List<Scanned> rows = new ArrayList<>();
        for (int i = 0; i < commands.size(); i += 2) {
            Long ttlMillis = ttlMillisOf(commands.get(i + 1));
            if (Failures.resultOf(commands.get(i)) instanceof byte[] value && ttlMillis != null) {
                rows.add(new Scanned(keyOf(commands.get(i)), new Item(value, 0, 0), ttlMillis));
            }
        }
        return rows;
    }

    private static byte[] keyOf(Command command) {
        return requireNonNull(command.key());
    }
}
