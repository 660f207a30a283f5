package dev.tsubu.redis.client.internal;

import java.util.List;

/**
 * One server at a fixed address, so there is never a successor to look for.
 *
 * @param node the server
 */
record Standalone(Node node) implements Topology {
    @Override
    public void send(List<Command> commands, TimeLimit limit) {
        node.run(commands, limit);
    }

    @Override
    public boolean canFailOver() {
        return false;
    }

    @Override
    public List<Node> masters(TimeLimit limit) {
        return List.of(node);
    }

    @Override
    public boolean isStillMaster(Node other) {
        return true;
    }

    @Override
    public void suspect() {}

    @Override
    public void refresh(TimeLimit limit) {}

    @Override
    public void close() {
        node.close();
    }
}
