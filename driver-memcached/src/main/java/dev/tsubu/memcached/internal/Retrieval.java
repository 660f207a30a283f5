package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tsubu.spi.Item;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of keys with their cas ids. It is answered only once the server has ended every command of it. */
abstract class Retrieval extends Request {
    // Four times the mapper's limit: room for another client's value, but not for a garbled length.
    private static final int LONGEST_VALUE = 64 << 20;
    private static final byte[] END = "END".getBytes(US_ASCII);

    final @Nullable Item[] items;
    private final Tokens tokens;
    private int openCommands;
    private byte @Nullable [] value;
    private int filled;
    private @Nullable String error;

    Retrieval(ByteBuffer bytes, int commands, int keys, Tokens tokens) {
        super(bytes);
        this.items = new Item[keys];
        this.tokens = tokens;
        this.openCommands = commands;
    }

    /** Takes in a line that is not part of a value, or leaves it and returns false if the command has no such reply. */
    abstract boolean readHeader(Replies line) throws ProtocolException;

    /** Is called once a value and its line end have been read. */
    abstract void endValue();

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
    final Item beginValue(long size, long casId, int flags) throws ProtocolException {
        if (size < 0 || size > LONGEST_VALUE) {
            throw new ProtocolException("a value that is too long");
        }
        value = new byte[(int) size];
        filled = 0;
        return new Item(value, tokens.of(casId), flags);
    }

    /** Ends a command if the line is {@code END}, and returns whether it is. */
    final boolean readEnd(Replies line) {
        boolean end = line.isRest(END);
        if (end) {
            endCommand();
        }
        return end;
    }

    final void endCommand() {
        openCommands--;
    }

    @Override
    final boolean parse(Replies in) throws ProtocolException {
        while (openCommands > 0) {
            if (value != null) {
                filled += in.takeData(value, filled);
            }
            if (!in.nextLine()) {
                return false;
            }
            if (value != null) {
                if (!in.atLineEnd()) {
                    throw new ProtocolException("more data than it announced");
                }
                value = null;
                endValue();
            } else if (!readHeader(in)) {
                error = in.restOfLine();
                if (!error.startsWith("SERVER_ERROR")) {
                    throw new ProtocolException("a line that is no reply to a read");
                }
                endCommand();
            }
        }
        return true;
    }
}
