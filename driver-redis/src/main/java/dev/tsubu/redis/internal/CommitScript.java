package dev.tsubu.redis.internal;

import dev.tsubu.LimitExceededException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.redis.client.internal.Script;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Says a {@link Commit} as one call of a script.
 *
 * <p>Redis does not undo a script that fails halfway, so the script meets every possible refusal before its first change:
 *
 * <ul>
 *   <li>It tries commands in forms that change nothing, which works on Redis 6 too. {@code ZADD XX} and {@code ZREM} of
 *       the empty member, which no set holds, check a set's type and the user's permission. {@code DEL} has no such form,
 *       so it is the first change. {@code SET} is tried if anything else would come before it.
 *   <li>Redis checks its memory only at a script's first write command, and only if that one can add data. So {@code ZADD}
 *       and {@code SET} are tried before {@code ZREM}: a full server refuses what adds, and takes what only removes.
 *   <li>Redis checks the user's access to all of {@code KEYS} before it starts. Since Redis 7 a user may also have a command
 *       on only some keys, which {@code acl_check_cmd} tells.
 * </ul>
 */
final class CommitScript {
    /** Lua's {@code unpack} gives fewer than 8,000 values. */
    private static final int MEMBERS_PER_COMMAND = 1_000;
    /** Redis 6 closes a connection that sends more. */
    private static final int MAX_ARGUMENTS = 1024 * 1024 - 3;
    /** Half of what Redis buffers for a connection before it closes it. */
    private static final long MAX_BYTES = 512 * 1024 * 1024;

    private static final byte[] ZERO = {'0'};

    /**
     * KEYS has six groups: keys that must be absent, that must be as read, to delete, to put, sets to add to, and sets to
     * remove from. ARGV has the position at which each of the first five ends, then the values that were read. Then, for each
     * put and set, come a count and that many arguments of its command.
     *
     * <p>It returns the position and the value of each key whose condition failed.
     */
    private static final Script SCRIPT = new Script("""
            local call, keys, args = redis.call, KEYS, ARGV
            local absent, read, deleted, put, grown = args[1] + 0, args[2] + 0, args[3] + 0, args[4] + 0, args[5] + 0
            local found = {}
            for i = 1, read do
              local value = call('GET', keys[i])
              if value ~= (i > absent and args[5 + i - absent]) then
                found[#found + 1] = i
                found[#found + 1] = value
              end
            end
            if #found > 0 then return found end

            for i = put + 1, grown do call('ZADD', keys[i], 'XX', '0', '') end
            if put > deleted and (deleted > read or #keys > grown) then
              call('SET', keys[put], '', call('EXISTS', keys[put]) == 1 and 'NX' or 'XX')
            end
            for i = grown + 1, #keys do call('ZREM', keys[i], '') end
            local may = redis.acl_check_cmd
            for i = read + 2, may and put or 0 do
              if not (i <= deleted and may('DEL', keys[i]) or i > deleted and may('SET', keys[i], '')) then
                return redis.error_reply('NOPERM this user may not change one of the keys')
              end
            end

            for i = read + 1, deleted do call('DEL', keys[i]) end
            local at = 6 + read - absent
            for i = deleted + 1, #keys do
              local last = at + args[at]
              if i <= grown then
                call(i <= put and 'SET' or 'ZADD', keys[i], unpack(args, at + 1, last))
              else
                -- While its slot moves, a set that an earlier ZREM has emptied counts as moved, which is an error.
                redis.pcall('ZREM', keys[i], unpack(args, at + 1, last))
              end
              at = last + 1
            end
            return found""");

    private final List<byte[]> keys = new ArrayList<>();
    private final List<byte[]> groupEnds = new ArrayList<>();
    private final List<byte[]> values = new ArrayList<>();
    private final Command command;

    /**
     * Takes a commit that names at least one key.
     *
     * @throws LimitExceededException if Redis would not read the call
     */
    CommitScript(Commit commit) {
        commit.writes().forEach(Writes::requireNoFlags);
        addConditions(commit.conditions());
        int conditions = keys.size();
        addWrites(commit.writes());
        addMembers(commit.added(), true);
        endGroup();
        addMembers(commit.removed(), false);
        values.addAll(0, groupEnds);
        requireWithinLimits();
        command = Command.script(
                        SCRIPT, keys.size() > conditions, keys.toArray(new byte[0][]), values.toArray(new byte[0][]))
                .withoutWaitingForSlot();
    }

    Command command() {
        return command;
    }

    /** Returns the keys whose conditions failed, once the command has its result. */
    List<Check> conflicts() {
        List<?> reply = Replies.list(command.reply());
        List<Check> found = new ArrayList<>();
        for (int i = 0; i < reply.size(); i += 2) {
            found.add(new Check(keys.get((int) Replies.number(reply.get(i)) - 1), RedisDriver.item(reply.get(i + 1))));
        }
        return found;
    }

    private void addConditions(List<Check> conditions) {
        for (Check condition : conditions) {
            if (condition.item() == null) {
                keys.add(condition.key());
            }
        }
        endGroup();
        for (Check condition : conditions) {
            Item read = condition.item();
            if (read != null) {
                keys.add(condition.key());
                values.add(read.value());
            }
        }
        endGroup();
    }

    private void addWrites(List<Write> writes) {
        for (Write write : writes) {
            if (write.value() == null) {
                keys.add(write.key());
            }
        }
        endGroup();
        for (Write write : writes) {
            byte[] value = write.value();
            if (value != null) {
                addChange(write.key(), Arrays.asList(Writes.withExpiry(write, value)));
            }
        }
        endGroup();
    }

    private void addMembers(List<Member> members, boolean scored) {
        Map<byte[], List<byte[]>> bySet = new TreeMap<>(Arrays::compare);
        for (Member member : members) {
            List<byte[]> arguments = bySet.computeIfAbsent(member.set(), set -> new ArrayList<>());
            if (scored) {
                arguments.add(ZERO);
            }
            arguments.add(member.bytes());
        }
        int step = scored ? 2 * MEMBERS_PER_COMMAND : MEMBERS_PER_COMMAND;
        bySet.forEach((set, arguments) -> {
            for (int from = 0; from < arguments.size(); from += step) {
                addChange(set, arguments.subList(from, Math.min(arguments.size(), from + step)));
            }
        });
    }

    private void addChange(byte[] key, List<byte[]> arguments) {
        keys.add(key);
        values.add(Command.bytes(Integer.toString(arguments.size())));
        values.addAll(arguments);
    }

    private void endGroup() {
        groupEnds.add(Command.bytes(Integer.toString(keys.size())));
    }

    private void requireWithinLimits() {
        int count = keys.size() + values.size();
        long bytes = sizeOf(keys) + sizeOf(values);
        if (count > MAX_ARGUMENTS || bytes > MAX_BYTES) {
            throw new LimitExceededException("redis takes at most " + MAX_ARGUMENTS + " arguments and " + MAX_BYTES
                    + " bytes in one step, and these rows and index entries need " + count + " and " + bytes);
        }
    }

    private static long sizeOf(List<byte[]> arguments) {
        long bytes = 0;
        for (byte[] argument : arguments) {
            bytes += argument.length;
        }
        return bytes;
    }
}
