package dev.tsubu.redis.internal;

import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.Replies;
import dev.tsubu.redis.client.internal.Script;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Span;
import dev.tsubu.spi.OrderedSetSupport.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that read a range of a sorted set. */
final class Spans {
    private static final byte[] ZRANGEBYLEX = Command.bytes("ZRANGEBYLEX");
    private static final byte[] ZREVRANGEBYLEX = Command.bytes("ZREVRANGEBYLEX");
    private static final byte[] ZLEXCOUNT = Command.bytes("ZLEXCOUNT");
    private static final byte[] LIMIT = Command.bytes("LIMIT");

    /**
     * Takes the bounds, n and 1 for descending. It finds the nth member by its rank, since the offset of LIMIT steps over
     * each member that it skips.
     */
    private static final Script TALLY = new Script("""
            local count = redis.call('ZLEXCOUNT', KEYS[1], ARGV[1], ARGV[2])
            local n, nth = tonumber(ARGV[3]), false
            if n <= count then
              local below = redis.call('ZLEXCOUNT', KEYS[1], '-', '(' .. string.sub(ARGV[1], 2))
              local rank = string.format('%d', below + (ARGV[4] == '1' and count - n or n - 1))
              nth = redis.call('ZRANGE', KEYS[1], rank, rank)[1]
            end
            return {count, nth, #KEYS > 1 and redis.call('GET', KEYS[2])}""");

    private Spans() {}

    static Command range(Span span, int limit) {
        return span.descending()
                ? Command.read(ZREVRANGEBYLEX, span.set(), high(span), low(span), LIMIT, number(0), number(limit))
                : Command.read(ZRANGEBYLEX, span.set(), low(span), high(span), LIMIT, number(0), number(limit));
    }

    static List<byte[]> membersOf(@Nullable Object reply) {
        return Replies.list(reply).stream().map(Replies::bytes).toList();
    }

    static Command count(Span span) {
        return Command.read(ZLEXCOUNT, span.set(), low(span), high(span));
    }

    /** Takes at most one key to read as well. */
    static Command tally(Span span, long n, byte[]... key) {
        byte[][] keys = Command.join(new byte[][] {span.set()}, key);
        return Command.script(TALLY, false, keys, low(span), high(span), number(n), number(span.descending() ? 1 : 0));
    }

    static Tally tallyOf(@Nullable Object reply) {
        List<?> parts = Replies.list(reply);
        return new Tally(
                Replies.number(parts.get(0)),
                (byte[]) parts.get(1),
                parts.get(2) instanceof byte[] value ? new Item(value, 0, 0) : null);
    }

    private static byte[] low(Span span) {
        return bound('[', span.from());
    }

    private static byte[] high(Span span) {
        byte[] to = span.toExclusive();
        return to == null ? new byte[] {'+'} : bound('(', to);
    }

    private static byte[] bound(char kind, byte[] member) {
        byte[] bound = new byte[member.length + 1];
        bound[0] = (byte) kind;
        System.arraycopy(member, 0, bound, 1, member.length);
        return bound;
    }

    private static byte[] number(long n) {
        return Command.bytes(Long.toString(n));
    }
}
