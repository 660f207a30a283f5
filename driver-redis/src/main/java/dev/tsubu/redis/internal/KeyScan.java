package dev.tsubu.redis.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the keys with a prefix on each master in turn, and misses none that is present throughout. */
final class KeyScan implements Batches<byte[]> {
    private static final int MAX_RESTARTS = 8;
    private static final byte[] SCAN = Command.bytes("SCAN");
    private static final String START = "0";

    private final Topology topology;
    private final Router router;
    private final byte[][] options;

    private @Nullable List<Node> masters;
    private @Nullable SlotCensus census;
    private int finished;
    private String cursor = START;
    private String cursorIssuer = "";
    private int restarts;

    /** Creates a walk over the keys of one Redis type, or of all for null. */
    KeyScan(Topology topology, Router router, byte[] prefix, @Nullable String type) {
        this.topology = topology;
        this.router = router;
        // Latin-1 takes each byte to one character and back.
        String pattern = new String(prefix, ISO_8859_1).replaceAll("[\\\\*?\\[\\]]", "\\\\$0") + "*";
        byte[][] match = {
            Command.bytes("MATCH"), pattern.getBytes(ISO_8859_1), Command.bytes("COUNT"), Command.bytes("1000")
        };
        options = type == null ? match : Command.join(match, Command.bytes("TYPE"), Command.bytes(type));
    }

    @Override
    public @Nullable List<byte[]> next(Deadline deadline) {
        if (masters == null) {
            List<Node> found = topology.masters(deadline);
            census = topology instanceof Cluster ? SlotCensus.take(router, found, deadline) : null;
            masters = found;
        }
        if (finished < masters.size()) {
            return step(masters.get(finished), deadline);
        }
        if (census != null) {
            census.verify(router, masters, deadline);
            census = null;
        }
        return null;
    }

    private List<byte[]> step(Node master, Deadline deadline) {
        if (cursor.equals(START)) {
            cursorIssuer = runAndIdentify(master, List.of(), deadline);
        }
        Command scan = Command.control(Command.join(new byte[][] {SCAN, Command.bytes(cursor)}, options));
        String issuer = runAndIdentify(master, List.of(scan.at(master)), deadline);
        List<?> page = Replies.list(scan.result());
        // A cursor means nothing to another process.
        if (!issuer.equals(cursorIssuer)) {
            if (++restarts > MAX_RESTARTS) {
                throw new StoreUnavailableException(
                        master + " restarted, failed over or was reconnected to too often for a scan to finish");
            }
            cursor = START;
            return List.of();
        }
        cursor = Replies.text(page.get(0));
        if (cursor.equals(START)) {
            finished++;
        }
        return Replies.list(page.get(1)).stream().map(Replies::bytes).toList();
    }

    /** Runs commands, then names the server's process. If INFO is forbidden, a new connection counts as a new one. */
    private String runAndIdentify(Node master, List<Command> commands, Deadline deadline) {
        Command info = Command.control("INFO", "server").at(master);
        router.run(Stream.concat(commands.stream(), Stream.of(info)).toList(), deadline);
        return Replies.infoField(info, "run_id")
                .orElseGet(() ->
                        info.triedAt() + " #" + requireNonNull(info.triedAt()).connectionsOpened());
    }
}
