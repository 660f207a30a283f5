package dev.tsubu.redis.client.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.tsubu.redis.client.internal.ConnectionPool.Use;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Walks the keys with a prefix on each master in turn, for one thread. A key that is present throughout comes once.
 *
 * <p>A cursor means nothing to another process, so each page must come from the process that gave the first. INFO
 * names the process. Where INFO is denied, the only proof is that the page came on the same connection.
 */
public final class KeyScan {
    private static final byte[] SCAN = Command.bytes("SCAN");
    private static final String START = "0";

    private final RedisClient client;
    private final Topology topology;
    private final byte[][] options;
    private final RecentKeys recent = new RecentKeys();

    private @Nullable List<Node> masters;
    private @Nullable SlotCensus census;
    private int finished;
    private String cursor = START;
    /** The id of the process that issued the cursor, or empty if INFO is denied. */
    private Optional<String> runId = Optional.empty();
    /** Without that id, the connection on which the cursor came. */
    private @Nullable Connection connection;

    KeyScan(RedisClient client, Topology topology, byte[] prefix, @Nullable String type) {
        this.client = client;
        this.topology = topology;
        // Latin-1 takes each byte to one character and back.
        String pattern = new String(prefix, ISO_8859_1).replaceAll("[\\\\*?\\[\\]]", "\\\\$0") + "*";
        byte[][] match = {
            Command.bytes("MATCH"), pattern.getBytes(ISO_8859_1), Command.bytes("COUNT"), Command.bytes("1000")
        };
        options = type == null ? match : Command.join(match, Command.bytes("TYPE"), Command.bytes(type));
    }

    /**
     * Returns the next keys, which may be none, or null at the end.
     *
     * @throws RedisException if a server fails, or if keys could be missed because it was replaced or slots moved
     */
    public @Nullable List<byte[]> next(TimeLimit limit) {
        if (masters == null) {
            List<Node> found = topology.masters(limit);
            census = topology.isSharded() ? SlotCensus.take(client, found, limit) : null;
            masters = found;
        }
        if (finished < masters.size()) {
            return step(masters.get(finished), limit);
        }
        if (census != null) {
            census.verify(client, masters, limit);
            census = null;
        }
        return null;
    }

    private List<byte[]> step(Node master, TimeLimit limit) {
        if (cursor.equals(START)) {
            runId = Replies.infoField(client.run(info(master), limit), "run_id");
        }
        Command scan = Command.control(Command.join(new byte[][] {SCAN, Command.bytes(cursor)}, options));
        List<?> page = runId.isPresent()
                ? pageFromSameProcess(scan.at(master), master, limit)
                : pageFromSameConnection(scan.at(master).on(Use.PINNED), limit);
        cursor = Replies.text(page.get(0));
        if (cursor.equals(START)) {
            finished++;
        }
        return Replies.list(page.get(1)).stream()
                .map(Replies::bytes)
                .filter(recent::add)
                .toList();
    }

    private List<?> pageFromSameProcess(Command scan, Node master, TimeLimit limit) {
        Command info = info(master);
        client.run(List.of(scan, info), limit);
        List<?> page = Replies.list(scan.result());
        if (!runId.equals(Replies.infoField(info, "run_id"))) {
            throw replaced(scan, "restarted or was replaced during the scan");
        }
        return page;
    }

    private List<?> pageFromSameConnection(Command scan, TimeLimit limit) {
        if (cursor.equals(START)) {
            // A firewall may have forgotten the pinned connection since the last scan. Leave time for a new one.
            client.run(scan, TimeLimit.after(Duration.ofNanos(limit.remainingNanos() / 2)));
            if (scan.reply() instanceof NoReply) {
                client.run(scan, limit);
            }
            connection = scan.triedOn();
        } else {
            client.run(scan, limit);
        }
        List<?> page = Replies.list(scan.result());
        if (!requireNonNull(connection).equals(scan.triedOn())) {
            throw replaced(
                    scan, "was reconnected to during the scan, and without INFO that cannot be told from a restart");
        }
        return page;
    }

    private static Command info(Node master) {
        return Command.control("INFO", "server").at(master);
    }

    private static RedisException replaced(Command scan, String what) {
        return new RedisException(scan.server() + " " + what + ". Going on could miss or repeat keys; scan again");
    }
}
