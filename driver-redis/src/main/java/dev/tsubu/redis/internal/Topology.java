package dev.tsubu.redis.internal;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows which server holds a key. A method with a deadline throws {@link StoreUnavailableException} if nobody tells. */
sealed interface Topology permits Standalone, Sentinels, Cluster {
    /** Returns the master for a key, or any master for null. */
    Node masterOf(byte @Nullable [] key, Deadline deadline);

    List<Node> masters(Deadline deadline);

    /** Notes that a master failed, so that its successor is looked for. It does not wait. */
    void suspect();

    /** Looks for the masters afresh. */
    void refresh(Deadline deadline);

    void close();
}
