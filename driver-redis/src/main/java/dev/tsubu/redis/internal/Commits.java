package dev.tsubu.redis.internal;

import dev.tsubu.MapperException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Sends commits in one pipeline, and says what became of each. */
final class Commits {
    private Commits() {}

    static List<Committed> run(RedisClient client, List<Commit> commits, Deadline deadline) {
        List<Command> commands = new ArrayList<>(commits.size());
        List<Supplier<Committed>> results = new ArrayList<>(commits.size());
        for (Commit commit : commits) {
            if (isEmpty(commit)) {
                results.add(() -> Committed.APPLIED);
                continue;
            }
            try {
                CommitScript script = new CommitScript(commit);
                commands.add(script.command());
                results.add(() -> resultOf(script));
            } catch (MapperException e) {
                results.add(() -> Committed.failed(e));
            }
        }
        client.run(commands, deadline::remainingNanos);
        return results.stream().map(Supplier::get).toList();
    }

    /** Returns whether a cluster gives one slot to all keys that start with {@code prefix}. */
    static boolean hasHashTag(byte[] prefix) {
        int open = -1;
        for (int i = 0; i < prefix.length; i++) {
            if (open < 0 && prefix[i] == '{') {
                open = i;
            } else if (open >= 0 && prefix[i] == '}') {
                return i > open + 1;
            }
        }
        return false;
    }

    private static boolean isEmpty(Commit commit) {
        return commit.writes().isEmpty()
                && commit.checks().isEmpty()
                && commit.added().isEmpty()
                && commit.removed().isEmpty();
    }

    private static Committed resultOf(CommitScript script) {
        Command command = script.command();
        if (command.spannedSlots()) {
            return Committed.NOT_HERE;
        }
        if (command.failedWith("TRYAGAIN")) {
            return Committed.NOT_NOW;
        }
        MapperException failure = Failures.ofScript(command, "GET, EXISTS, SET, DEL, ZADD and ZREM");
        if (failure != null) {
            return Committed.failed(failure);
        }
        List<Check> found = script.conflicts();
        return found.isEmpty() ? Committed.APPLIED : Committed.conflict(found);
    }
}
