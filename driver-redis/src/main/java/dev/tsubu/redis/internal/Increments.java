package dev.tsubu.redis.internal;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.ErrorReply;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.redis.client.internal.Script;

/** Adds to a count in one command. */
final class Increments {
    private static final byte[] INCRBY = Command.bytes("INCRBY");

    /**
     * Takes the delta and the milliseconds. Each command after INCRBY has been tried before it, so none is refused. The count
     * comes back as text, since a Lua number holds only 53 bits.
     */
    private static final Script IN_WINDOW = new Script("""
            local key, delta, ttl = KEYS[1], ARGV[1], ARGV[2]
            if redis.call('SET', key, delta, 'NX', 'PX', ttl) then return delta end
            redis.call('GET', key)
            local endless = redis.call('PTTL', key) == -1
            redis.call('INCRBY', key, delta)
            local count = redis.call('GET', key)
            if endless then redis.call('SET', key, count, 'PX', ttl) end
            return count""");

    private Increments() {}

    static Command command(byte[] key, long delta, long ttlMillis) {
        byte[] amount = Command.bytes(Long.toString(delta));
        return ttlMillis > 0
                ? Command.script(IN_WINDOW, true, new byte[][] {key}, amount, Command.bytes(Long.toString(ttlMillis)))
                : Command.write(INCRBY, key, amount);
    }

    static long resultOf(Command command) {
        if (command.reply() instanceof ErrorReply error) {
            if (error.toString().contains("would overflow")) {
                throw new LimitExceededException("the count would overflow a long");
            }
            if (error.toString().contains("not an integer")) {
                throw new CorruptRowException(command.server() + " holds something other than a count under the key");
            }
        }
        MapperException failure = Failures.ofScript(command, "GET, SET, PTTL and INCRBY");
        if (failure != null) {
            throw failure;
        }
        return command.reply() instanceof Long count ? count : Long.parseLong(Replies.text(command.reply()));
    }
}
