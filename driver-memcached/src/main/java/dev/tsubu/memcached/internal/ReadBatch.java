package dev.tsubu.memcached.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.MapperException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that one call reads from one server. */
final class ReadBatch extends Batch {
    private final List<byte[]> keys;
    private final boolean withExpiry;
    private @Nullable Retrieval read;
    private List<@Nullable Item> items = List.of();
    private @Nullable MapperException failure;

    ReadBatch(Server server, List<byte[]> keys, boolean withExpiry, Deadline deadline) {
        super(server, deadline);
        this.keys = keys;
        this.withExpiry = withExpiry;
    }

    /** Returns an item or null for each key of the finished batch, or throws its failure. */
    List<@Nullable Item> items() {
        if (failure != null) {
            throw failure;
        }
        return items;
    }

    @Override
    void send(Link link) {
        read = withExpiry && server.tellsExpiry(link, deadline)
                ? link.readWithExpiry(keys, deadline)
                : link.read(keys, deadline);
    }

    @Override
    void receive(Link link) {
        items = link.awaitItems(requireNonNull(read), deadline);
        failure = null;
    }

    @Override
    void fail(MapperException cause) {
        failure = cause;
    }

    @Override
    boolean hasWorkLeft() {
        return failure != null;
    }
}
