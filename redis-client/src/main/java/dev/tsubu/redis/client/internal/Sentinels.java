package dev.tsubu.redis.client.internal;

import java.time.Duration;
import java.util.List;

/** One master, wherever the sentinels say that it is. */
final class Sentinels implements Topology {
    /** A deposed master that is still alive takes writes, all to be lost, until a sentinel tells it. So ask often. */
    private static final Duration MAX_AGE = Duration.ofMillis(250);

    private final String name;
    private final List<Node> sentinels;
    private final Nodes servers;
    private final Discovery<Node> master;

    Sentinels(List<Address> addresses, String name, Login sentinelLogin, Login masterLogin, Transport transport) {
        this.name = name;
        List<Node> nodes = addresses.stream()
                .map(at -> new Node(at, sentinelLogin, transport))
                .toList();
        sentinels = nodes;
        servers = new Nodes(masterLogin, transport);
        master = new Discovery<>("Redis Sentinel at " + addresses, MAX_AGE, () -> nodes, this::askForMaster);
    }

    @Override
    public void send(List<Command> commands, TimeLimit limit) {
        master.current(limit).run(commands, limit);
    }

    @Override
    public boolean canFailOver() {
        return true;
    }

    @Override
    public List<Node> masters(TimeLimit limit) {
        return List.of(master.current(limit));
    }

    @Override
    public boolean isStillMaster(Node node) {
        master.askSoon();
        return node.equals(master.last());
    }

    @Override
    public void suspect() {
        master.askSoon();
    }

    @Override
    public void refresh(TimeLimit limit) {
        master.fresh(limit);
    }

    @Override
    public void close() {
        sentinels.forEach(Node::close);
        servers.close();
    }

    private Node askForMaster(Node sentinel, TimeLimit limit) {
        Object reply = sentinel.ask(Command.control("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name), limit);
        if (!(reply instanceof List<?> address)) {
            throw new RedisException(sentinel + " knows no master named '" + name + "'");
        }
        Node node =
                servers.at(new Address(Replies.text(address.get(0)), Integer.parseInt(Replies.text(address.get(1)))));
        servers.closeIdleExcept(List.of(node));
        return node;
    }
}
