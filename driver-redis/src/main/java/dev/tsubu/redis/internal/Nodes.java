package dev.tsubu.redis.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import redis.clients.jedis.HostAndPort;

/** The servers that a topology has heard of, one {@link Node} for each address. */
final class Nodes {
    private final Login login;
    private final Map<HostAndPort, Node> byAddress = new HashMap<>();
    private boolean closed;

    Nodes(Login login) {
        this.login = login;
    }

    synchronized Node at(HostAndPort address) {
        Node node = byAddress.computeIfAbsent(address, key -> new Node(key, login));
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
