package dev.tsubu.redis.internal;

import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.Script;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says a {@link Write} as one atomic command. */
final class Writes {
    /** Beyond this the values cost more than their commands, and separate ones tell which were never sent. */
    private static final int MAX_MERGED_BYTES = 256 * 1024;

    private static final byte[] SET = Command.bytes("SET");
    private static final byte[] MSET = Command.bytes("MSET");
    private static final byte[] DEL = Command.bytes("DEL");
    private static final byte[] NX = Command.bytes("NX");
    private static final byte[] PX = Command.bytes("PX");
    private static final byte[] KEEPTTL = Command.bytes("KEEPTTL");

    // Each script writes once, as its last step, so an error means that nothing was changed.

    /** Takes the expected value, then the arguments of SET after the key. */
    private static final Script COMPARE_AND_SET = new Script("""
            if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
            redis.call('SET', KEYS[1], unpack(ARGV, 2))
            return 1""");

    /** Takes the expected value. */
    private static final Script COMPARE_AND_DELETE = new Script("""
            if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
            return redis.call('DEL', KEYS[1])""");

    private Writes() {}

    static Command command(Write write) {
        requireNoFlags(write);
        byte[] key = write.key();
        byte[] value = write.value();
        Item expected = write.expected();
        if (value == null) {
            return expected == null
                    ? Command.write(DEL, key)
                    : Command.script(COMPARE_AND_DELETE, true, new byte[][] {key}, expected.value());
        }
        if (expected != null) {
            return Command.script(
                    COMPARE_AND_SET, true, new byte[][] {key}, withExpiry(write, expected.value(), value));
        }
        return write.onlyIfAbsent()
                ? Command.conditionalWrite(withExpiry(write, SET, key, value, NX))
                : Command.write(withExpiry(write, SET, key, value));
    }

    /** Returns one command for several writes on one server, or null unless all are small puts with no options. */
    static @Nullable Command merged(List<Write> writes) {
        byte[][] arguments = new byte[1 + 2 * writes.size()][];
        arguments[0] = MSET;
        int next = 1;
        long size = 0;
        for (Write write : writes) {
            byte[] value = write.value();
            if (value == null || !write.needs().isEmpty()) {
                return null;
            }
            arguments[next++] = write.key();
            arguments[next++] = value;
            size += write.key().length + value.length;
        }
        return writes.size() < 2 || size > MAX_MERGED_BYTES ? null : Command.write(arguments);
    }

    static WriteResult resultOf(Command command) {
        MapperException failure = Failures.of(command);
        return failure == null ? WriteResult.of(applied(command.reply())) : WriteResult.failed(failure);
    }

    /** Reads the reply to any of these commands: nil or 0 if it was not applied. */
    static boolean applied(@Nullable Object reply) {
        return reply instanceof Long count ? count > 0 : reply != null;
    }

    static void requireNoFlags(Write write) {
        if (write.flags() != 0) {
            throw new UnsupportedByStoreException("redis does not support FLAGS, which only memcached stores keep");
        }
    }

    /** Returns the arguments, followed by the options of SET that give a put its expiry. */
    static byte[][] withExpiry(Write write, byte[]... arguments) {
        if (write.keepsExpiry()) {
            return Command.join(arguments, KEEPTTL);
        }
        return write.ttlMillis() == 0
                ? arguments
                : Command.join(arguments, PX, Command.bytes(Long.toString(write.ttlMillis())));
    }
}
