package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has for one server.
 *
 * <p>Whoever pilots the flight writes the replies here, never into the commands, because the caller may have left.
 */
final class Call {
    enum State {
        NEW,
        QUEUED,
        /** In a flight that another thread pilots. */
        ABOARD,
        /** Its thread is to work the connection. */
        PILOT,
        /** The pilot has finished with it. */
        DONE,
        /** Its thread stopped waiting while the flight went on. */
        LEFT
    }

    final Node node;
    final List<Command> commands;
    final Deadline deadline;
    final long size;
    volatile State state = State.NEW;

    @Nullable
    Flight flight;

    private final Thread thread = Thread.currentThread();
    private final @Nullable Object[] replies;
    private int sent;
    private int answered;
    private String problem = "";
    private @Nullable Throwable cause;

    Call(Node node, List<Command> commands, Deadline deadline) {
        this.node = node;
        this.commands = commands;
        this.deadline = deadline;
        replies = new Object[commands.size()];
        long bytes = 0;
        for (Command command : commands) {
            bytes += command.size();
        }
        size = bytes;
    }

    /** Returns the next command to send, which from now on counts as sent, or null if there is none. */
    @Nullable
    Command takeUnsent() {
        return sent < replies.length ? commands.get(sent++) : null;
    }

    void answer(@Nullable Object reply) {
        replies[answered++] = reply;
    }

    boolean isAnswered() {
        return answered == replies.length;
    }

    /** Says why the remaining commands get no reply. */
    void fail(String message, @Nullable Throwable failure) {
        problem = message;
        cause = failure;
    }

    void complete() {
        state = State.DONE;
        wake();
    }

    @SuppressWarnings("ReferenceEquality") // A thread is its identity.
    void wake() {
        if (thread != Thread.currentThread()) {
            LockSupport.unpark(thread);
        }
    }

    /** Gives each command its outcome, once no pilot can touch this call again. */
    void settle() {
        for (int i = 0; i < replies.length; i++) {
            commands.get(i).settle(node, i < answered ? replies[i] : new NoReply(i < sent, problem, cause));
        }
    }

    /** Gives up on a flight that goes on, and so may still send any of the commands. */
    void leave() {
        state = State.LEFT;
        NoReply lost = new NoReply(true, GaveUp.explain(node), null);
        for (Command command : commands) {
            command.settle(node, lost);
        }
    }
}
