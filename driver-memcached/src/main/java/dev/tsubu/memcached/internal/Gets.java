package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;

/** A read by the command {@code gets}, which every dialect has. */
final class Gets extends Retrieval {
    private static final byte[] GETS = "gets".getBytes(US_ASCII);
    private static final byte[] VALUE = "VALUE".getBytes(US_ASCII);

    private final List<byte[]> keys;
    private int nextKey;

    /** Creates a read. If {@code oneByOne}, each key gets a command of its own, and replies may come in any order. */
    Gets(List<byte[]> keys, boolean oneByOne, Tokens tokens) {
        super(encode(keys, oneByOne), oneByOne ? keys.size() : 1, keys.size(), tokens);
        this.keys = keys;
    }

    @Override
    boolean readHeader(Replies line) throws ProtocolException {
        if (!line.skipWord(VALUE)) {
            return readEnd(line);
        }
        // VALUE key flags size [casId]
        int index = indexOfKey(line);
        int flags = (int) line.number();
        long size = line.number();
        long casId = line.atLineEnd() ? 0 : line.number();
        items[index] = beginValue(size, casId, flags);
        return true;
    }

    @Override
    void endValue() {
        // More values may follow, until END.
    }

    /** Values come in the order of their keys, or nearly, so the search starts after the last one found. */
    private int indexOfKey(Replies line) throws ProtocolException {
        for (int tried = 0; tried < items.length; tried++) {
            int index = (nextKey + tried) % items.length;
            if (items[index] == null && line.skipWord(keys.get(index))) {
                nextKey = index + 1;
                return index;
            }
        }
        throw new ProtocolException("a value that was not asked for");
    }

    private static ByteBuffer encode(List<byte[]> keys, boolean oneByOne) {
        int size = (GETS.length + 2) * (oneByOne ? keys.size() : 1);
        for (byte[] key : keys) {
            size += 1 + key.length;
        }
        ByteBuffer bytes = ByteBuffer.allocate(size);
        for (int i = 0; i < keys.size(); i++) {
            if (oneByOne || i == 0) {
                bytes.put(GETS);
            }
            bytes.put((byte) ' ').put(keys.get(i));
            if (oneByOne || i == keys.size() - 1) {
                bytes.put((byte) '\r').put((byte) '\n');
            }
        }
        return bytes.flip();
    }
}
