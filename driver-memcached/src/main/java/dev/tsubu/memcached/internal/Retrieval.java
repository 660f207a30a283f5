package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tsubu.spi.Item;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of keys with their cas ids. It is answered only once the server has ended every part of it. */
final class Retrieval extends Request {
    private static final byte[] GETS = "gets".getBytes(US_ASCII);
    private static final byte[] VALUE = "VALUE ".getBytes(US_ASCII);
    private static final byte[] END = "END".getBytes(US_ASCII);
    // Four times the mapper's limit: room for another client's value, but not for a garbled length.
    private static final int LONGEST_VALUE = 64 << 20;

    private final List<byte[]> keys;
    private final @Nullable Item[] items;
    private final long tokenOffset;
    private int openCommands;
    private int nextKey;
    private int position;
    private @Nullable ByteBuffer value;
    private @Nullable String error;

    /**
     * Creates a read.
     *
     * @param oneByOne whether each key gets a command of its own; the replies may then come in any order
     * @param tokenOffset is added to each cas id to make the item's token
     */
    Retrieval(List<byte[]> keys, boolean oneByOne, long tokenOffset) {
        super(encode(keys, oneByOne));
        this.keys = keys;
        this.items = new Item[keys.size()];
        this.tokenOffset = tokenOffset;
        this.openCommands = oneByOne ? keys.size() : 1;
    }

    /** Returns an item or null for each key. It is complete if the read was answered without an error. */
    List<@Nullable Item> items() {
        return Arrays.asList(items);
    }

    @Nullable
    String error() {
        return error;
    }

    @Override
    boolean readData(ByteBuffer in) {
        if (value == null || !value.hasRemaining()) {
            return false;
        }
        int count = Math.min(in.remaining(), value.remaining());
        in.get(value.array(), value.position(), count);
        value.position(value.position() + count);
        return true;
    }

    @Override
    void readLine(byte[] text, int length) throws IOException {
        if (value != null) {
            if (length > 0) {
                throw outOfStep();
            }
            value = null;
        } else if (length > VALUE.length && Arrays.equals(text, 0, VALUE.length, VALUE, 0, VALUE.length)) {
            beginValue(text, length);
        } else {
            if (!Arrays.equals(text, 0, length, END, 0, END.length)) {
                error = new String(text, 0, length, US_ASCII);
                if (!error.startsWith("SERVER_ERROR")) {
                    throw outOfStep();
                }
            }
            if (--openCommands == 0) {
                answer();
            }
        }
    }

    /** Reads {@code VALUE key flags size [casId]}. */
    private void beginValue(byte[] text, int length) throws IOException {
        position = VALUE.length;
        while (position < length && text[position] != ' ') {
            position++;
        }
        int index = indexOfKey(text, position);
        int flags = (int) number(text, length);
        long size = number(text, length);
        long casId = position < length ? number(text, length) : 0;
        if (size < 0 || size > LONGEST_VALUE) {
            throw outOfStep();
        }
        byte[] bytes = new byte[(int) size];
        value = ByteBuffer.wrap(bytes);
        items[index] = new Item(bytes, casId + tokenOffset, flags);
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
