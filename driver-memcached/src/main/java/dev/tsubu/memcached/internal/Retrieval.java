package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tsubu.spi.Item;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of keys with their cas ids. It is answered only once the server has ended every command of it. */
abstract class Retrieval extends Request {
    // Four times the mapper's limit: room for another client's value, but not for a garbled length.
    private static final int LONGEST_VALUE = 64 << 20;

    final @Nullable Item[] items;
    private final long tokenOffset;
    private int openCommands;
    private @Nullable ByteBuffer value;
    private @Nullable String error;

    /** Creates a read. {@code tokenOffset} is added to each cas id to make the item's token. */
    Retrieval(ByteBuffer bytes, int commands, int keys, long tokenOffset) {
        super(bytes);
        this.items = new Item[keys];
        this.tokenOffset = tokenOffset;
        this.openCommands = commands;
    }

    /** Takes in a line that is not part of a value, and returns false if the command has no such reply. */
    abstract boolean readHeader(byte[] text, int length) throws IOException;

    /** Is called once a value and its line end have been read. */
    abstract void endValue() throws IOException;

    /** Returns an item or null for each key. It is complete if the read was answered without an error. */
    final List<@Nullable Item> items() {
        return Arrays.asList(items);
    }

    final @Nullable String error() {
        return error;
    }

    final int openCommands() {
        return openCommands;
    }

    /** Returns an item whose value is filled in from the data that follows. */
    final Item beginValue(long size, long casId, int flags) throws IOException {
        if (size < 0 || size > LONGEST_VALUE) {
            throw outOfStep();
        }
        byte[] bytes = new byte[(int) size];
        value = ByteBuffer.wrap(bytes);
        return new Item(bytes, casId + tokenOffset, flags);
    }

    final void endCommand() throws IOException {
        if (--openCommands == 0) {
            answer();
        }
    }

    @Override
    final boolean readData(ByteBuffer in) {
        if (value == null || !value.hasRemaining()) {
            return false;
        }
        int count = Math.min(in.remaining(), value.remaining());
        in.get(value.array(), value.position(), count);
        value.position(value.position() + count);
        return true;
    }

    @Override
    final void readLine(byte[] text, int length) throws IOException {
        if (value != null) {
            if (length > 0) {
                throw outOfStep();
            }
            value = null;
            endValue();
        } else if (!readHeader(text, length)) {
            error = new String(text, 0, length, US_ASCII);
            if (!error.startsWith("SERVER_ERROR")) {
                throw outOfStep();
            }
            endCommand();
        }
    }
}
