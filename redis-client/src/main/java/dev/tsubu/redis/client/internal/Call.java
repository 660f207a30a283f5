package dev.tsubu.redis.client.internal;

import dev.tsubu.redis.client.internal.NoReply.Fate;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has for one server. {@link ConnectionPool} describes its states.
 *
 * <p>The leader of the pipeline writes the replies here, never into the commands, because the caller may have left.
 */
final class Call {
    enum State {
        NEW,
        QUEUED,
        FOLLOWING,
        LEADING,
        DONE,
        ABANDONED
    }

    final Node node;
    final List<Command> commands;
    final TimeLimit limit;
    final long size;
    volatile State state = State.NEW;

    @Nullable
    Pipeline pipeline;

    private final Thread thread = Thread.currentThread();
    private final @Nullable Object[] replies;
    private volatile boolean woken;
    private int sent;
    private int answered;
    private Fate fateOfUnsent = Fate.UNSENT;
    private String problem = "";
    private @Nullable Throwable cause;

    Call(Node node, List<Command> commands, TimeLimit limit) {
        this.node = node;
        this.commands = commands;
        this.limit = limit;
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

    /** Says why none of the commands may be sent to this server. */
    void withhold(String message) {
        fateOfUnsent = Fate.WITHHELD;
        problem = message;
    }

    void complete() {
        state = State.DONE;
        wake();
    }

    /** Waits for {@link #wake}, but no longer than this. It may return for no reason. */
    void sleep(Spinner spinner, long nanos) {
        spinner.untilWoken(() -> woken);
        if (!woken) {
            LockSupport.parkNanos(this, nanos);
        }
        woken = false;
    }

    @SuppressWarnings("ReferenceEquality") // A thread is its identity.
    void wake() {
        if (thread != Thread.currentThread()) {
            woken = true;
            LockSupport.unpark(thread);
        }
    }

    /** Gives each command its outcome, once no leader can touch this call again. */
    void settle() {
        Connection connection = pipeline == null ? null : pipeline.connection;
        for (int i = 0; i < replies.length; i++) {
            Object reply = i < answered ? replies[i] : new NoReply(i < sent ? Fate.SENT : fateOfUnsent, problem, cause);
            commands.get(i).settle(node, connection, reply);
        }
    }

    /** Gives up on a pipeline that goes on, and so may still send any of the commands. */
    void abandon() {
        state = State.ABANDONED;
        NoReply lost = new NoReply(Fate.SENT, GaveUp.explain(node), null);
        for (Command command : commands) {
            command.settle(node, null, lost);
        }
    }
}
