package dev.tsubu.redis.client.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows which server holds a key. A method with a time limit throws {@link RedisException} if nobody tells. */
sealed interface Topology permits Standalone, Sentinels, Cluster {
    /** Sends each command once, and settles it. Where there is one master, all go to it, whatever their target. */
    void send(List<Command> commands, TimeLimit limit);

    List<Node> masters(TimeLimit limit);

    /** Returns the master to which a command for this key would be sent now. */
    default Node masterOf(byte @Nullable [] key, TimeLimit limit) {
        return masters(limit).get(0);
    }

    /** Returns whether a node is a master, as far as is known. It does not wait, but may ask for the next call's sake. */
    boolean isStillMaster(Node node);

    /** Returns one key on each master. They start with {@code prefix}, which has no hash tag. */
    default List<byte[]> keyOnEachMaster(byte[] prefix, TimeLimit limit) {
        return List.of(prefix);
    }

    /** Returns whether another server can take over from a master that fails. */
    boolean canFailOver();

    /** Returns whether keys are spread over slots, so that one command cannot take any two of them. */
    default boolean isSharded() {
        return false;
    }

    /** Returns the node to which an error redirects its command, or null if it does not. */
    default @Nullable Node follow(ErrorReply error, Node from) {
        return null;
    }

    /** Notes that a master failed, so that its successor is looked for. It does not wait. */
    void suspect();

    /** Looks for the masters afresh. */
    void refresh(TimeLimit limit);

    void close();
}
