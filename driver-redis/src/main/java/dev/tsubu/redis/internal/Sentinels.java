package dev.tsubu.redis.internal;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** One master, wherever the sentinels say that it is. */
final class Sentinels implements Topology {
    /** A deposed master that is still alive takes writes, all to be lost, until a sentinel tells it. So ask often. */
    private static final Duration MAX_AGE = Duration.ofMillis(250);

    private final String name;
    private final List<Node> sentinels;
    private final Nodes servers;
    private final Discovery<Node> master;

    Sentinels(List<HostAndPort> addresses, String name, Login sentinelLogin, Login masterLogin) {
        this.name = name;
        List<Node> nodes =
                addresses.stream().map(at -> new Node(at, sentinelLogin)).toList();
        sentinels = nodes;
        servers = new Nodes(masterLogin);
        master = new Discovery<>("Redis Sentinel at " + addresses, MAX_AGE, () -> nodes, this::askForMaster);
    }

    @Override
    public Node masterOf(byte @Nullable [] key, Deadline deadline) {
        return master.current(deadline);
    }

    @Override
    public List<Node> masters(Deadline deadline) {
        return List.of(master.current(deadline));
    }

    @Override
    public void suspect() {
        master.askSoon();
    }

    @Override
    public void refresh(Deadline deadline) {
        master.fresh(deadline);
    }

    @Override
    public void close() {
        sentinels.forEach(Node::close);
        servers.close();
    }

    private Node askForMaster(Node sentinel, Deadline deadline) {
        Object reply = sentinel.ask(Command.control("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name), deadline);
        if (!(reply instanceof List<?> address)) {
            throw new StoreUnavailableException(sentinel + " knows no master named '" + name + "'");
        }
        Node node = servers.at(
                new HostAndPort(Replies.text(address.get(0)), Integer.parseInt(Replies.text(address.get(1)))));
        servers.closeIdleExcept(List.of(node));
        return node;
    }
}
