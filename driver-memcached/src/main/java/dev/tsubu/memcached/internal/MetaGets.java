package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A read by one {@code mg} for each key, which also tells its expiry. memcached has that command from 1.6 on. */
final class MetaGets extends Retrieval {
    private static final byte[] COMMAND = "mg ".getBytes(ISO_8859_1);
    private static final byte[] WANTED = " v c f t k\r\n".getBytes(ISO_8859_1);
    // The flags W, X and Z follow if another client has marked the value as stale.
    private static final Pattern VALUE =
            Pattern.compile("VA (\\d{1,9}) c(\\d{1,18}) f(\\d{1,10}) t(-1|\\d{1,10}) k([^ ]+)(?: [WXZ])*");

    private final List<byte[]> keys;
    private final long askedMillis = System.currentTimeMillis();

    MetaGets(List<byte[]> keys, Tokens tokens) {
        super(encode(keys), keys.size(), keys.size(), tokens);
        this.keys = keys;
    }

    @Override
    boolean readHeader(Replies in) throws ProtocolException {
        int index = keys.size() - openCommands();
        String key = new String(keys.get(index), ISO_8859_1);
        String line = in.restOfLine();
        if (line.equals("EN") || line.equals("EN k" + key)) {
            endCommand();
            return true;
        }
        Matcher value = VALUE.matcher(line);
        if (!value.matches() || !value.group(5).equals(key)) {
            return false;
        }
        items[index] = beginValue(number(value, 1), number(value, 2), (int) number(value, 3))
                .expiringAt(Expiry.end(number(value, 4), askedMillis));
        return true;
    }

    @Override
    void endValue() {
        endCommand();
    }

    private static long number(Matcher value, int group) {
        return Long.parseLong(value.group(group));
    }

    private static ByteBuffer encode(List<byte[]> keys) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] key : keys) {
            bytes.writeBytes(COMMAND);
            bytes.writeBytes(key);
            bytes.writeBytes(WANTED);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }
}
