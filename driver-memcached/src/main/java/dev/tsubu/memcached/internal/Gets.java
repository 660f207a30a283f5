package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A read by the command {@code gets}, which every dialect has. */
final class Gets extends Retrieval {
    private static final byte[] GETS = "gets".getBytes(US_ASCII);
    private static final byte[] VALUE = "VALUE ".getBytes(US_ASCII);
    private static final byte[] END = "END".getBytes(US_ASCII);

    private final List<byte[]> keys;
    private int nextKey;
    private int position;

    /** Creates a read. If {@code oneByOne}, each key gets a command of its own, and replies may come in any order. */
    Gets(List<byte[]> keys, boolean oneByOne, long tokenOffset) {
        super(encode(keys, oneByOne), oneByOne ? keys.size() : 1, keys.size(), tokenOffset);
        this.keys = keys;
    }

    @Override
    boolean readHeader(byte[] text, int length) throws IOException {
        if (length > VALUE.length && Arrays.equals(text, 0, VALUE.length, VALUE, 0, VALUE.length)) {
            readValueLine(text, length);
        } else if (Arrays.equals(text, 0, length, END, 0, END.length)) {
            endCommand();
        } else {
            return false;
        }
        return true;
    }

    @Override
    void endValue() {
        // More values may follow, until END.
    }

    /** Reads {@code VALUE key flags size [casId]}. */
    private void readValueLine(byte[] text, int length) throws IOException {
        position = VALUE.length;
        while (position < length && text[position] != ' ') {
            position++;
        }
        int index = indexOfKey(text, position);
        int flags = (int) number(text, length);
        long size = number(text, length);
        long casId = position < length ? number(text, length) : 0;
        items[index] = beginValue(size, casId, flags);
    }

    /** Values come in the order of their keys, or nearly, so the search starts after the last one found. */
    private int indexOfKey(byte[] text, int keyEnd) throws IOException {
        for (int tried = 0; tried < items.length; tried++) {
            int index = (nextKey + tried) % items.length;
            byte[] key = keys.get(index);
            if (items[index] == null && Arrays.equals(text, VALUE.length, keyEnd, key, 0, key.length)) {
                nextKey = index + 1;
                return index;
            }
        }
        throw outOfStep();
    }

    /** Reads the unsigned number after the space at the position. */
    private long number(byte[] text, int length) throws IOException {
        int start = ++position;
        long number = 0;
        for (; position < length && text[position] >= '0' && text[position] <= '9'; position++) {
            number = number * 10 + (text[position] - '0');
        }
        if (position == start || (position < length && text[position] != ' ')) {
            throw outOfStep();
        }
        return number;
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
