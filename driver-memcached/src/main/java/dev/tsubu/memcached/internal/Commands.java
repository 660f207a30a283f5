package dev.tsubu.memcached.internal;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Commands that travel as one request: either all of them may have been sent, or none. */
final class Commands extends Request {
    // Small beside a socket's buffer, so that a stuck connection leaves few writes in doubt that were never sent.
    private static final int FULL_BYTES = 16 << 10;

    private final List<Command> commands;
    private int replies;

    private Commands(List<Command> commands, int size) {
        super(encode(commands, size));
        this.commands = commands;
    }

    static Commands of(Command command) {
        return new Commands(List.of(command), command.size());
    }

    /** Returns requests that hold the commands in their order. */
    static List<Commands> pack(List<Command> commands) {
        List<Commands> requests = new ArrayList<>(1);
        int from = 0;
        while (from < commands.size()) {
            int to = from;
            int size = 0;
            while (to < commands.size() && size < FULL_BYTES) {
                size += commands.get(to++).size();
            }
            requests.add(new Commands(commands.subList(from, to), size));
            from = to;
        }
        return requests;
    }

    /** Returns the commands. Those that were answered before the request was abandoned have their replies. */
    List<Command> commands() {
        return commands;
    }

    @Override
    boolean parse(Replies in) throws ProtocolException {
        boolean wanted = problem() == null;
        while (replies < commands.size() && in.nextLine()) {
            Command command = commands.get(replies++);
            String reply = in.restOfLine();
            if (!command.fits(reply)) {
                throw new ProtocolException(reply);
            }
            if (wanted) {
                command.answer(reply);
            }
        }
        return replies == commands.size();
    }

    private static ByteBuffer encode(List<Command> commands, int size) {
        ByteBuffer bytes = ByteBuffer.allocate(size);
        for (Command command : commands) {
            command.writeTo(bytes);
        }
        return bytes.flip();
    }
}
