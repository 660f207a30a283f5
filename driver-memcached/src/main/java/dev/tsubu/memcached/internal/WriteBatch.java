package dev.tsubu.memcached.internal;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.memcached.internal.Command.Verb;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The writes that one call sends to one server. */
final class WriteBatch extends Batch {
    private final List<PendingWrite> writes;
    private final List<Sent> outgoing = new ArrayList<>();

    private record Sent(PendingWrite pending, Command command) {}

    WriteBatch(Server server, List<PendingWrite> writes, Deadline deadline) {
        super(server, deadline);
        this.writes = writes;
    }

    @Override
    void send(Link link) {
        outgoing.clear();
        List<PendingWrite> unsure = new ArrayList<>();
        for (PendingWrite pending : writes) {
            if (pending.isOpen()) {
                if (needsFreshRead(pending.write(), link)) {
                    unsure.add(pending);
                } else {
                    prepare(pending, pending.write().expected(), link);
                }
            }
        }
        if (!unsure.isEmpty()) {
            prepareAfterFreshRead(unsure, link);
        }
        if (server.dialect().repliesInOrder()) {
            link.send(commands(outgoing), deadline);
        }
    }

    @Override
    void receive(Link link) {
        if (server.dialect().repliesInOrder()) {
            link.await(commands(outgoing), deadline);
            outgoing.forEach(sent -> sent.pending().settle(resultOf(sent.command(), link)));
            return;
        }
        exchangeUnordered(withVerb(Verb.SET), link);
        exchangeUnordered(withVerb(Verb.DELETE), link);
        withVerb(Verb.CAS).forEach(sent -> exchangeUnordered(List.of(sent), link));
    }

    @Override
    void fail(MapperException failure) {
        writes.stream().filter(PendingWrite::isOpen).forEach(pending -> pending.settle(WriteResult.failed(failure)));
    }

    @Override
    boolean hasWorkLeft() {
        return writes.stream().anyMatch(PendingWrite::isOpen);
    }

    private boolean needsFreshRead(Write write, Link link) {
        Item expected = write.expected();
        if (server.dialect() == Dialect.KUMOFS) {
            // kumofs answers every delete alike, and lets a cas succeed on a key that is absent.
            return expected != null || write.value() == null;
        }
        return expected != null && !link.hasRead(expected);
    }

    private void prepareAfterFreshRead(List<PendingWrite> unsure, Link link) {
        Retrieval read = link.read(unsure.stream().map(PendingWrite::key).toList(), deadline);
        List<@Nullable Item> items = link.awaitItems(read, deadline);
        for (int i = 0; i < unsure.size(); i++) {
            PendingWrite pending = unsure.get(i);
            Item expected = pending.write().expected();
            Item found = items.get(i);
            if (found != null && (expected == null || holdSameValue(found, expected))) {
                prepare(pending, found, link);
            } else {
                pending.settle(WriteResult.of(false));
            }
        }
    }

    private static boolean holdSameValue(Item one, Item other) {
        return one.flags() == other.flags() && Arrays.equals(one.value(), other.value());
    }

    private void prepare(PendingWrite pending, @Nullable Item read, Link link) {
        long casId = read == null ? 0 : link.casId(read);
        if (casId == 0 && pending.write().expected() != null) {
            pending.settle(WriteResult.failed(new UnsupportedByStoreException(
                    server.label() + " has compare-and-set turned off; start it without -C")));
            return;
        }
        try {
            outgoing.add(new Sent(pending, Command.of(pending.write(), pending.key(), casId, server.dialect())));
        } catch (LimitExceededException e) {
            pending.settle(WriteResult.failed(e));
        }
    }

    /** Replies in any order name no key, so they tell each write's result only if they are all the same. */
    private void exchangeUnordered(List<Sent> group, Link link) {
        List<Command> commands = commands(group);
        link.send(commands, deadline);
        link.await(commands, deadline);
        boolean alike = commands.stream()
                .allMatch(command -> command.isAnswered()
                        && command.reply().equals(commands.get(0).reply()));
        for (Sent sent : group) {
            sent.pending()
                    .settle(
                            alike || !sent.command().isAnswered()
                                    ? resultOf(sent.command(), link)
                                    : WriteResult.failed(new OutcomeUnknownException(
                                            server.label() + " confirmed only some writes, and does not say which")));
        }
    }

    private WriteResult resultOf(Command command, Link link) {
        if (!command.isAnswered()) {
            return WriteResult.failed(link.failureOf(command));
        }
        return command.hasResult() ? WriteResult.of(command.succeeded()) : WriteResult.failed(errorOf(command));
    }

    private MapperException errorOf(Command command) {
        String reply = command.reply();
        String message = server.label() + " answered " + reply;
        if (reply.equals(Command.KUMOFS_REFUSAL)) {
            return new UnsupportedByStoreException(
                    server.label() + " takes no expiry; expiry=true needs a gateway that was started with -E");
        }
        // twemproxy could not reach its backend. After any other error of its own, the write may have got through.
        if (reply.equals("SERVER_ERROR Connection refused")) {
            return new StoreUnavailableException(message);
        }
        boolean tooLarge = reply.equals("SERVER_ERROR object too large for cache");
        if (!tooLarge && !reply.equals("SERVER_ERROR out of memory storing object")) {
            return new OutcomeUnknownException(message);
        }
        String advised = tooLarge ? message + " (set maxRowBytes 1 KiB below its -I)" : message;
        if (command.verb() == Verb.SET) {
            return new OutcomeUnknownException(advised + ", and has removed the value that the key had");
        }
        return tooLarge ? new LimitExceededException(advised) : new StoreUnavailableException(advised);
    }

    private List<Sent> withVerb(Verb verb) {
        return outgoing.stream().filter(sent -> sent.command().verb() == verb).toList();
    }

    private static List<Command> commands(List<Sent> sent) {
        return sent.stream().map(Sent::command).toList();
    }
}
