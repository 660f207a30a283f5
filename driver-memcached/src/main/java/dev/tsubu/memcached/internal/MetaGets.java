package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A read by one {@code mg} for each key, which also tells its expiry. memcached has that command from 1.6 on.
 *
 * <p>{@code mg} tells the seconds that are left. More than 30 days can be written back only as a date, which the server
 * reads by its own clock, so each update would move the expiry by that clock's difference from ours. Such a key must be
 * read again with {@code stats} in front, which tells the server's time.
 */
final class MetaGets extends Retrieval {
    private static final byte[] COMMAND = "mg ".getBytes(ISO_8859_1);
    private static final byte[] WANTED = " v c f t k\r\n".getBytes(ISO_8859_1);
    private static final byte[] STATS = "stats\r\n".getBytes(ISO_8859_1);
    private static final byte[] STAT = "STAT".getBytes(ISO_8859_1);
    private static final byte[] TIME = "time".getBytes(ISO_8859_1);
    // The flags W, X and Z follow if another client has marked the value as stale.
    private static final Pattern VALUE =
            Pattern.compile("VA (\\d{1,9}) c(\\d{1,18}) f(\\d{1,10}) t(-1|\\d{1,10}) k([^ ]+)(?: [WXZ])*");

    private final List<byte[]> keys;
    private long now = System.currentTimeMillis() / 1000;
    private boolean foundDistantExpiry;

    MetaGets(List<byte[]> keys, boolean byServersClock, Tokens tokens) {
        super(encode(keys, byServersClock), keys.size() + (byServersClock ? 1 : 0), keys.size(), tokens);
        this.keys = keys;
    }

    /** Returns whether the answered read found an expiry that only the server's clock can tell exactly. */
    boolean foundDistantExpiry() {
        return foundDistantExpiry;
    }

    @Override
    boolean readHeader(Replies line) throws ProtocolException {
        return openCommands() > keys.size() ? readStat(line) : readValueLine(line.restOfLine());
    }

    private boolean readStat(Replies line) throws ProtocolException {
        if (!line.skipWord(STAT)) {
            return readEnd(line);
        }
        if (line.skipWord(TIME)) {
            now = line.number();
        }
        return true;
    }

    private boolean readValueLine(String line) throws ProtocolException {
        int index = keys.size() - openCommands();
        String key = new String(keys.get(index), ISO_8859_1);
        if (line.equals("EN") || line.equals("EN k" + key)) {
            endCommand();
            return true;
        }
        Matcher value = VALUE.matcher(line);
        if (!value.matches() || !value.group(5).equals(key)) {
            return false;
        }
        long secondsLeft = number(value, 4);
        foundDistantExpiry |= secondsLeft > Expiry.LONGEST_RELATIVE;
        items[index] = beginValue(number(value, 1), number(value, 2), (int) number(value, 3))
                .expiringAt(Expiry.end(secondsLeft, now));
        return true;
    }

    @Override
    void endValue() {
        endCommand();
    }

    private static long number(Matcher value, int group) {
        return Long.parseLong(value.group(group));
    }

    private static ByteBuffer encode(List<byte[]> keys, boolean withStats) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (withStats) {
            bytes.writeBytes(STATS);
        }
        for (byte[] key : keys) {
            bytes.writeBytes(COMMAND);
            bytes.writeBytes(key);
            bytes.writeBytes(WANTED);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }
}
