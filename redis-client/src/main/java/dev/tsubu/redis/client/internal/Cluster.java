package dev.tsubu.redis.client.internal;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Redis Cluster: each key hashes to a slot, and each slot has a master. */
final class Cluster implements Topology {
    static final int SLOTS = 16_384;

    private static final Pattern REDIRECTION = Pattern.compile("(MOVED|ASK) (\\d+) (.*):(\\d+)");
    private static final Duration MAX_AGE = Duration.ofSeconds(30);

    private final List<Address> seeds;
    private final Nodes nodes;
    private final Discovery<Layout> layout;

    Cluster(List<Address> seeds, Login login, Transport transport) {
        this.seeds = seeds;
        nodes = new Nodes(login, transport);
        layout = new Discovery<>("Redis Cluster at " + seeds, MAX_AGE, this::informants, this::askForLayout);
    }

    @Override
    public void send(List<Command> commands, TimeLimit limit) {
        Command first = commands.get(0);
        if (commands.size() == 1 && first.target() == null) {
            masterOf(first.key(), limit).run(commands, limit);
            return;
        }
        Map<Node, List<Command>> byNode = new LinkedHashMap<>();
        for (Command command : commands) {
            Node target = command.target();
            Node node = target == null ? masterOf(command.key(), limit) : target;
            List<Command> its = byNode.computeIfAbsent(node, key -> new ArrayList<>());
            if (command.failedWith("ASK")) {
                its.add(Command.control("ASKING"));
            }
            its.add(command);
        }
        if (byNode.size() == 1) {
            byNode.forEach((node, its) -> node.run(its, limit));
        } else {
            Node.runAll(byNode, limit);
        }
    }

    @Override
    public boolean canFailOver() {
        return true;
    }

    @Override
    public boolean isSharded() {
        return true;
    }

    @Override
    public List<Node> masters(TimeLimit limit) {
        return layout.fresh(limit).masters;
    }

    @Override
    public boolean isStillMaster(Node node) {
        Layout known = layout.last();
        return known != null && known.masters.contains(node);
    }

    @Override
    public List<byte[]> keyOnEachMaster(byte[] prefix, TimeLimit limit) {
        Layout known = layout.current(limit);
        Set<@Nullable Node> missing = new HashSet<>();
        for (int slot = 0; slot < SLOTS; slot++) {
            missing.add(known.owners.get(slot));
        }
        List<byte[]> keys = new ArrayList<>();
        // CRC16 gives each of the 65,536 endings of two bytes another sum, so they reach every slot.
        for (int ending = 0; ending <= 0xffff && !missing.isEmpty(); ending++) {
            byte[] key = ByteBuffer.allocate(prefix.length + Short.BYTES)
                    .put(prefix)
                    .putShort((short) ending)
                    .array();
            if (missing.remove(known.owners.get(JedisClusterCRC16.getSlot(key)))) {
                keys.add(key);
            }
        }
        return keys;
    }

    @Override
    public void suspect() {
        layout.askSoon();
    }

    @Override
    public void refresh(TimeLimit limit) {
        layout.fresh(limit);
    }

    @Override
    public void close() {
        nodes.close();
    }

    /** Also remembers the node, if the slot has moved for good. */
    @Override
    public @Nullable Node follow(ErrorReply error, Node from) {
        Matcher redirection = REDIRECTION.matcher(error.toString());
        if (!redirection.matches()) {
            return null;
        }
        Node target = nodeAt(redirection.group(3), Integer.parseInt(redirection.group(4)), from);
        Layout known = layout.last();
        if (redirection.group(1).equals("MOVED") && known != null) {
            known.owners.set(Integer.parseInt(redirection.group(2)), target);
            layout.askSoon();
        }
        return target;
    }

    @Override
    public Node masterOf(byte @Nullable [] key, TimeLimit limit) {
        Layout known = layout.current(limit);
        Node owner = key == null ? null : known.owners.get(JedisClusterCRC16.getSlot(key));
        // For a slot with no known owner, any master will redirect us or say that the cluster is down.
        return owner == null ? known.masters.get(0) : owner;
    }

    private List<Node> informants() {
        Layout known = layout.last();
        Set<Node> all = new LinkedHashSet<>(known == null ? List.of() : known.members);
        seeds.forEach(seed -> all.add(nodes.at(seed)));
        return List.copyOf(all);
    }

    private Layout askForLayout(Node informant, TimeLimit limit) {
        Layout found = new Layout();
        for (Object item : Replies.list(informant.ask(Command.control("CLUSTER", "SLOTS"), limit))) {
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
            throw new RedisException(informant + " knows of no node that serves a slot");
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
        return nodes.at(new Address(host.isEmpty() ? speaker.address().host() : host, port));
    }

    private static final class Layout {
        final AtomicReferenceArray<@Nullable Node> owners = new AtomicReferenceArray<>(SLOTS);
        final List<Node> masters = new ArrayList<>();
        final Set<Node> members = new LinkedHashSet<>();
    }
}
