package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One server at a fixed address, so there is never a successor to look for.
 *
 * @param node the server
 */
record Standalone(Node node) implements Topology {
    @Override
    public Node masterOf(byte @Nullable [] key, Deadline deadline) {
        return node;
    }

    @Override
    public List<Node> masters(Deadline deadline) {
        return List.of(node);
    }

    @Override
    public void suspect() {}

    @Override
    public void refresh(Deadline deadline) {}

    @Override
    public void close() {
        node.close();
    }
}
