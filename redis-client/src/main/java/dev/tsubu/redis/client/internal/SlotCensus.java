package dev.tsubu.redis.client.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What each master of a cluster says of its own slots. A key that moves to a master which a scan has already passed
 * would be missed, so a scan counts only if the census is the same before and after.
 *
 * @param claims for each master its id, its slots and its epoch, which shows a slot that left and came back
 */
record SlotCensus(List<String> claims) {
    // The fields of a line of CLUSTER NODES.
    private static final int ID = 0;
    private static final int FLAGS = 2;
    private static final int EPOCH = 6;
    private static final int FIRST_SLOT = 8;

    static SlotCensus take(RedisClient client, List<Node> masters, TimeLimit limit) {
        List<String> claims = new ArrayList<>();
        BitSet served = new BitSet();
        for (Command command : client.askEach(masters, limit, "CLUSTER", "NODES")) {
            List<String> own = Replies.text(command.result())
                    .lines()
                    .map(line -> List.of(line.split(" ")))
                    .filter(fields -> fields.get(FLAGS).contains("myself"))
                    .findFirst()
                    .orElseThrow(SlotCensus::unsettled);
            List<String> ranges = own.subList(FIRST_SLOT, own.size());
            for (String range : ranges) {
                if (range.startsWith("[")) {
                    throw unsettled();
                }
                String[] ends = range.split("-", 2);
                served.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
            }
            claims.add(own.get(ID) + " " + ranges + " " + own.get(EPOCH));
        }
        if (served.cardinality() != Cluster.SLOTS) {
            throw unsettled();
        }
        return new SlotCensus(claims);
    }

    void verify(RedisClient client, List<Node> masters, TimeLimit limit) {
        if (!equals(take(client, masters, limit))) {
            throw unsettled();
        }
    }

    private static RedisException unsettled() {
        return new RedisException("Slots of the Redis Cluster are moving, have moved or have no master,"
                + " so a scan could miss keys; scan again once the resharding or failover is over");
    }
}
