package dev.tsubu.redis.internal;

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

    private final Router router;
    private final Batches<byte[]> walk;

    // A call that fails leaves these as they were, so that the next call skips nothing.
    private List<byte[]> unsized = List.of();
    private List<Command> sized = List.of();

    RowScan(Router router, Batches<byte[]> walk) {
        this.router = router;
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

    /** Returns the answered STRLEN of each string. Ordered sets are left out; any other type is an error. */
    private List<Command> measure(List<byte[]> keys, Deadline deadline) {
        List<Command> lengths =
                keys.stream().map(key -> Command.read(STRLEN, key)).toList();
        router.run(lengths, deadline);
        List<Command> strings = new ArrayList<>();
        List<Command> others = new ArrayList<>();
        for (Command length : lengths) {
            if (length.foundWrongType()) {
                others.add(length);
            } else {
                length.result();
                strings.add(length);
            }
        }
        List<Command> types =
                others.stream().map(other -> Command.read(TYPE, keyOf(other))).toList();
        router.run(types, deadline);
        for (int i = 0; i < types.size(); i++) {
            if (!Set.of("zset", "none").contains(Replies.text(types.get(i).result()))) {
                others.get(i).result();
            }
        }
        return strings;
    }

    private List<Scanned> fetch(List<Command> lengths, Deadline deadline) {
        List<Command> commands = new ArrayList<>();
        for (Command length : lengths) {
            commands.add(Command.read(GET, keyOf(length)));
            commands.add(Command.read(PTTL, keyOf(length)));
        }
        router.run(commands, deadline);
        List<Scanned> rows = new ArrayList<>();
        for (int i = 0; i < commands.size(); i += 2) {
            long ttl = Replies.number(commands.get(i + 1).result());
            if (commands.get(i).result() instanceof byte[] value && ttl != NO_KEY) {
                long ttlMillis = ttl == NO_EXPIRY ? 0 : Math.max(1, ttl);
                rows.add(new Scanned(keyOf(commands.get(i)), new Item(value, 0, 0), ttlMillis));
            }
        }
        return rows;
    }

    private static byte[] keyOf(Command command) {
        return command.arguments()[1];
    }
}
