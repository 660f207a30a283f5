package dev.tsubu.redis.internal;

import dev.tsubu.MapperException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.redis.client.internal.Script;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.TouchSupport.Touched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a key and renews its expiry in one command. */
final class Touches {
    /**
     * Takes the milliseconds, the prefix of values to leave alone, and 1 to leave alone a key that has no expiry. For a user
     * who may not run PEXPIRE it sets the value again, which costs the replicas and the log more.
     */
    private static final Script TOUCH = new Script("""
            local key, ttl, may = KEYS[1], ARGV[1], redis.acl_check_cmd
            local value = redis.call('GET', key)
            if not value then return false end
            if value:sub(1, #ARGV[2]) == ARGV[2] or ARGV[3] == '1' and redis.call('PTTL', key) == -1 then
              return {value, 0}
            end
            if may and not may('PEXPIRE', key, ttl) or redis.pcall('PEXPIRE', key, ttl) ~= 1 then
              redis.call('SET', key, value, 'PX', ttl)
            end
            return {value, 1}""");

    private Touches() {}

    static Command command(byte[] key, long ttlMillis, byte[] exceptPrefix, boolean onlyIfExpiring) {
        return Command.script(
                TOUCH,
                true,
                new byte[][] {key},
                Command.bytes(Long.toString(ttlMillis)),
                exceptPrefix,
                Command.bytes(onlyIfExpiring ? "1" : "0"));
    }

    static @Nullable Touched resultOf(Command command) {
        MapperException failure = Failures.ofScript(command, "GET, SET and PTTL");
        if (failure != null) {
            throw failure;
        }
        return command.reply() instanceof List<?> reply
                ? new Touched(new Item(Replies.bytes(reply.get(0)), 0, 0), Replies.number(reply.get(1)) == 1)
                : null;
    }
}
