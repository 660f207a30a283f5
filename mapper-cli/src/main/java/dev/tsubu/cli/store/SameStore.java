package dev.tsubu.cli.store;

import dev.tsubu.MapperException;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Finds out whether two URIs lead to one table. Their text cannot tell: a host has many names, and Sentinel or a proxy
 * may stand before it. So this writes marks through one of them, and looks for them through the other.
 */
public final class SameStore {
    // The memcached family spreads keys over a list of servers, and two lists may have only some in common.
    private static final int MARKS_ON_A_LIST = 200;
    // Only for a command that is killed before it deletes them.
    private static final Duration LIFE = Duration.ofMinutes(10);

    private SameStore() {}

    /** Returns whether a write to the target would show in the source. It writes only to the target, and no row. */
    public static boolean check(RawTable source, RawTable target) {
        if (!source.prefix().equals(target.prefix())
                || source.can(Capability.HISTORY) != target.can(Capability.HISTORY)) {
            return false;
        }
        String name = "probe-" + UUID.randomUUID() + "-";
        List<byte[]> keys = IntStream.range(0, target.can(Capability.SCAN) ? 1 : MARKS_ON_A_LIST)
                .mapToObj(i -> target.rows().ownKey(name + i))
                .toList();
        try {
            write(target, keys.stream().map(key -> markAt(key, target)).toList());
            try {
                return source.call("copy", call -> source.store().getAll(keys, call)).stream()
                        .anyMatch(Objects::nonNull);
            } finally {
                write(target, keys.stream().map(Write::delete).toList());
            }
        } catch (MapperException e) {
            throw Failure.beforeWriting(e);
        }
    }

    private static Write markAt(byte[] key, RawTable table) {
        Write put = Write.put(key, new byte[] {0});
        return table.can(Capability.EXPIRY) ? put.expiringIn(LIFE) : put;
    }

    private static void write(RawTable table, List<Write> writes) {
        table.call("copy", call -> table.store().writeAside(writes, call));
    }
}
