package dev.tsubu.redis.internal;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisMovedDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Redis Cluster: each key hashes to a slot, and each slot has a master. */
final class Cluster implements Topology {
    private static final Duration MAX_AGE = Duration.ofSeconds(30);

    private final List<HostAndPort> seeds;
    private final Nodes nodes;
    private final Discovery<Layout> layout;

    Cluster(List<HostAndPort> seeds, Login login) {
        this.seeds = seeds;
        nodes = new Nodes(login);
        layout = new Discovery<>("Redis Cluster at " + seeds, MAX_AGE, this::informants, this::askForLayout);
    }

    @Override
    public Node masterOf(byte @Nullable [] key, Deadline deadline) {
        Layout known = layout.current(deadline);
        Node owner = key == null ? null : known.owners.get(JedisClusterCRC16.getSlot(key));
        // For a slot with no known owner, any master will redirect us or say that the cluster is down.
        return owner == null ? known.masters.get(0) : owner;
    }

    @Override
    public List<Node> masters(Deadline deadline) {
        return layout.fresh(deadline).masters;
    }

    @Override
    public void suspect() {
        layout.askSoon();
    }

    @Override
    public void refresh(Deadline deadline) {
        layout.fresh(deadline);
    }

    @Override
    public void close() {
        nodes.close();
    }

    /** Returns the node that a redirection names, and remembers it if the slot has moved for good. */
    Node follow(JedisRedirectionException redirection, Node from) {
        HostAndPort named = redirection.getTargetNode();
        Node target = nodeAt(named.getHost(), named.getPort(), from);
        Layout known = layout.last();
        if (redirection instanceof JedisMovedDataException && known != null) {
            known.owners.set(redirection.getSlot(), target);
            layout.askSoon();
        }
        return target;
    }

    private List<Node> informants() {
        Layout known = layout.last();
        Set<Node> all = new LinkedHashSet<>(known == null ? List.of() : known.members);
        seeds.forEach(seed -> all.add(nodes.at(seed)));
        return List.copyOf(all);
    }

    private Layout askForLayout(Node informant, Deadline deadline) {
        Layout found = new Layout();
        for (Object item : Replies.list(informant.ask(Command.control("CLUSTER", "SLOTS"), deadline))) {
            // The first slot, the last slot, the master, then its replicas.
            List<?> range = Replies.list(item);
            Node master = member(range.get(2), informant);
            for (long slot = Replies.number(range.get(0)); slot <= Replies.number(range.get(1)); slot++) {
                found.owners.setPlain((int) slot, master);
            }
            if (!found.masters.contains(master)) {
                found.masters.add(master);
                range.subList(2, range.size()).forEach(each -> found.members.add(member(each, informant)));
            }
        }
        if (found.masters.isEmpty()) {
            throw new StoreUnavailableException(informant + " knows of no node that serves a slot");
        }
        nodes.closeIdleExcept(found.members);
        return found;
    }

    private Node member(Object description, Node informant) {
        List<?> fields = Replies.list(description);
        String host = fields.get(0) == null ? "" : Replies.text(fields.get(0));
        return nodeAt(host, (int) Replies.number(fields.get(1)), informant);
    }

    /** An empty host means that of the node that spoke. */
    private Node nodeAt(String host, int port, Node speaker) {
        return nodes.at(new HostAndPort(host.isEmpty() ? speaker.address().getHost() : host, port));
    }

    private static final class Layout {
        final AtomicReferenceArray<@Nullable Node> owners = new AtomicReferenceArray<>(Protocol.CLUSTER_HASHSLOTS);
        final List<Node> masters = new ArrayList<>();
        final Set<Node> members = new LinkedHashSet<>();
    }
}
