package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.ScanSupport.Peeked;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads only one end of some strings, or the start of each string of a walk. */
final class Peeks implements Batches<Peeked> {
    private static final byte[] GETRANGE = Command.bytes("GETRANGE");

    private final RedisClient client;
    private final Batches<byte[]> walk;
    private final int length;

    // A call that fails leaves these, so that the next call skips nothing.
    private List<byte[]> unread = List.of();

    Peeks(RedisClient client, Batches<byte[]> walk, int length) {
        this.client = client;
        this.walk = walk;
        this.length = length;
    }

    static List<byte @Nullable []> read(RedisClient client, List<byte[]> keys, int length, Deadline deadline) {
        byte[] first = Command.bytes(Integer.toString(length < 0 ? length : 0));
        byte[] last = Command.bytes(Integer.toString(length < 0 ? -1 : length - 1));
        List<Command> commands = keys.stream()
                .map(key -> Command.read(GETRANGE, key, first, last))
                .toList();
        client.run(commands, deadline::remainingNanos);
        List<byte @Nullable []> ends = new ArrayList<>(keys.size());
        for (Command command : commands) {
            // An absent key gives no bytes.
            byte[] end = Replies.bytes(Failures.resultOf(command));
            ends.add(end.length == 0 ? null : end);
        }
        return ends;
    }

    @Override
    public @Nullable List<Peeked> next(Deadline deadline) {
        List<byte[]> keys = unread.isEmpty() ? walk.next(deadline) : unread;
        if (keys == null) {
            return null;
        }
        unread = keys;
        List<byte @Nullable []> starts = read(client, keys, length, deadline);
        unread = List.of();
        List<Peeked> found = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            byte[] start = starts.get(i);
            if (start != null) {
                found.add(new Peeked(keys.get(i), start));
            }
        }
        return found;
    }
}
