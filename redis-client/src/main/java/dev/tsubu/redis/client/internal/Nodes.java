package dev.tsubu.redis.client.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The servers that a topology has heard of, one {@link Node} for each address. */
final class Nodes {
    private final Login login;
    private final Transport transport;
    private final Map<Address, Node> byAddress = new HashMap<>();
    private boolean closed;

    Nodes(Login login, Transport transport) {
        this.transport = transport;
        this.login = login;
    }

    synchronized Node at(Address address) {
        Node node = byAddress.computeIfAbsent(address, key -> new Node(key, login, transport));
        if (closed) {
            node.close();
        }
        return node;
    }

    /** Frees the connections to servers that have lost their job, and lets calls under way finish. */
    synchronized void closeIdleExcept(Collection<Node> inUse) {
        for (Node node : byAddress.values()) {
            if (!inUse.contains(node)) {
                node.closeIdle();
            }
        }
    }

    synchronized void close() {
        closed = true;
        byAddress.values().forEach(Node::close);
    }
}
