package dev.tsubu.drip.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** Which node to ask. A stream lies in one slot, so a cluster needs no table of slots: any node redirects to it. */
final class Route {
    private final List<InetSocketAddress> seeds;
    private List<InetSocketAddress> nodes;
    private volatile InetSocketAddress current;
    private volatile boolean outdated;

    Route(Settings settings) {
        seeds = settings.location().hosts();
        nodes = seeds;
        current = seeds.get(0);
        outdated = settings.cluster();
    }

    InetSocketAddress current() {
        return current;
    }

    synchronized void movedTo(InetSocketAddress node) {
        current = node;
        outdated = true;
    }

    /** Moves on to the next node, unless another thread has done so. */
    synchronized void failed(InetSocketAddress node) {
        if (current.equals(node)) {
            current = nodes.get((nodes.indexOf(node) + 1) % nodes.size());
        }
    }

    /** Learns a cluster's nodes after each move, so that one of them can tell of a failover when the seeds are gone. */
    void refresh(Link link) {
        if (!outdated) {
            return;
        }
        Set<InetSocketAddress> known = new LinkedHashSet<>(seeds);
        try {
            for (Object range : Replies.list(link.execute(new CommandArguments(Command.CLUSTER).add("SLOTS")))) {
                List<?> items = Replies.list(range);
                for (Object node : items.subList(2, items.size())) {
                    List<?> address = Replies.list(node);
                    String host = address.get(0) instanceof byte[] name ? new String(name, UTF_8) : "";
                    known.add(address(new HostAndPort(host, (int) Replies.number(address.get(1))), link.node()));
                }
            }
        } catch (JedisDataException notAllowed) {
            // An ACL may forbid the command, and the seeds still lead to the stream.
        }
        synchronized (this) {
            nodes = new ArrayList<>(known);
            outdated = false;
        }
    }

    /** Returns the address that a node gave, in which an empty host means its own. */
    static InetSocketAddress address(HostAndPort given, InetSocketAddress giver) {
        String host = given.getHost().isEmpty() ? giver.getHostString() : given.getHost();
        return InetSocketAddress.createUnresolved(host, given.getPort());
    }
}
