package dev.tsubu.memcached.internal;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@code incr} or {@code decr}. */
final class IncrementBatch extends Batch {
    private final byte[] key;
    private final long delta;
    private List<Commands> sent = List.of();
    private @Nullable MapperException failure;

    IncrementBatch(Server server, byte[] key, long delta, Deadline deadline) {
        super(server, deadline);
        this.key = key;
        this.delta = delta;
    }

    @Override
    void send(Link link) {
        failure = null;
        sent = List.of(Commands.of(Command.increment(key, delta)));
        link.send(sent, deadline);
    }

    @Override
    void receive(Link link) {
        link.await(sent, deadline);
        Command command = sent.get(0).commands().get(0);
        if (!command.isAnswered()) {
            fail(link.failureOf(sent.get(0)));
        } else if (!command.hasResult()) {
            fail(new OutcomeUnknownException(server.label() + " answered " + command.reply()));
        }
    }

    @Override
    void fail(MapperException cause) {
        failure = cause;
    }

    @Override
    boolean hasWorkLeft() {
        return failure instanceof StoreUnavailableException;
    }

    /** Returns the new number, or null if the key is absent. */
    @Nullable
    Long sum() {
        if (failure != null) {
            throw failure;
        }
        Command command = sent.get(0).commands().get(0);
        return command.succeeded() ? Long.valueOf(command.reply()) : null;
    }
}
