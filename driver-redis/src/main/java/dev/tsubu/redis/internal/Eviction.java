package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.ErrorReply;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.redis.client.internal.TimeLimit;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks whether Redis may drop index entries. A volatile- policy does not: it takes only keys that have an expiry. */
final class Eviction {
    private Eviction() {}

    /** Returns the risk that a master reports. A master that is down is passed over, unless all are. */
    static Optional<String> riskOn(RedisClient client, Deadline deadline) {
        // A silent master of a cluster must leave time for the call, which may not need it.
        TimeLimit limit = client.isSharded()
                ? TimeLimit.after(Duration.ofNanos(deadline.remainingNanos() / 2))
                : deadline::remainingNanos;
        List<Command> asked = client.askMasters(limit, "INFO", "memory");
        List<Command> answered = asked.stream()
                .filter(info -> info.reply() instanceof byte[] || info.reply() instanceof ErrorReply)
                .toList();
        return (answered.isEmpty() ? asked : answered)
                .stream().flatMap(info -> riskIn(info).stream()).findFirst();
    }

    private static Optional<String> riskIn(Command info) {
        // Hosted servers may leave maxmemory out, and do have a limit.
        boolean unlimited = Replies.infoField(info, "maxmemory").equals(Optional.of("0"));
        return Replies.infoField(info, "maxmemory_policy")
                .filter(policy -> policy.startsWith("allkeys-") && !unlimited)
                .map(policy -> info.server() + " has a maxmemory and the maxmemory-policy " + policy
                        + ", so it may evict any key. Use noeviction or a volatile- policy, or add eviction=accept to"
                        + " the URI");
    }
}
