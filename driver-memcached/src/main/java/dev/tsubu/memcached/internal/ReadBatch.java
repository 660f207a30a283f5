package dev.tsubu.memcached.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.MapperException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that one call reads from one server. */
final class ReadBatch extends Batch {
    private final List<byte[]> keys = new ArrayList<>();
    private final boolean withExpiry;
    private @Nullable Retrieval read;
    private List<@Nullable Item> items = List.of();
    private int taken;
    private @Nullable MapperException failure;

    ReadBatch(Server server, boolean withExpiry, Deadline deadline) {
        super(server, deadline);
        this.withExpiry = withExpiry;
    }

    void add(byte[] key) {
        keys.add(key);
    }

    /** Returns the item of the finished batch's next key, or null if it is absent. Throws the batch's failure. */
    @Nullable
    Item nextItem() {
        if (failure != null) {
            throw failure;
        }
        return items.get(taken++);
    }

    @Override
    void send(Link link) {
        read = withExpiry && server.hasMetaGet(link, deadline)
                ? link.readWithExpiry(keys, false, deadline)
                : link.read(keys, deadline);
    }

    @Override
    void receive(Link link) {
        items = link.awaitItems(requireNonNull(read), deadline);
        if (read instanceof MetaGets first && first.foundDistantExpiry()) {
            items = link.awaitItems(link.readWithExpiry(keys, true, deadline), deadline);
        }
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
