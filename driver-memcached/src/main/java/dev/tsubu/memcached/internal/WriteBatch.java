package dev.tsubu.memcached.internal;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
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
    private final List<PendingWrite> writes = new ArrayList<>();
    private final List<Sent> outgoing = new ArrayList<>();
    private List<Commands> requests = List.of();

    private record Sent(PendingWrite pending, Command command) {}

    WriteBatch(Server server, Deadline deadline) {
        super(server, deadline);
    }

    void add(PendingWrite pending) {
        writes.add(pending);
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
            send(outgoing, link);
        }
    }

    @Override
    void receive(Link link) {
        if (server.dialect().repliesInOrder()) {
            link.await(requests, deadline);
            settle(outgoing, true, link);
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
        // Behind twemproxy, memcached can restart and hand out the same cas ids again while the connection lives on.
        return expected != null && !(link.tokens().isOwn(expected) && server.hasMetaGet(link, deadline));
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
        long casId = read == null ? 0 : link.tokens().casIdOf(read);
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
        send(group, link);
        link.await(requests, deadline);
        boolean alike = group.stream()
                .map(Sent::command)
                .allMatch(command -> command.isAnswered()
                        && command.reply().equals(group.get(0).command().reply()));
        settle(group, alike, link);
    }

    private void send(List<Sent> group, Link link) {
        List<Command> commands = new ArrayList<>(group.size());
        for (Sent sent : group) {
            commands.add(sent.command());
        }
        requests = Commands.pack(commands);
        link.send(requests, deadline);
    }

    private void settle(List<Sent> group, boolean repliesAreTheirOwn, Link link) {
        int next = 0;
        for (Commands request : requests) {
            for (Command command : request.commands()) {
                WriteResult result;
                if (!command.isAnswered()) {
                    result = WriteResult.failed(link.failureOf(request));
                } else if (!repliesAreTheirOwn) {
                    result = WriteResult.failed(new OutcomeUnknownException(
                            server.label() + " confirmed only some writes, and does not say which"));
                } else {
                    result = command.result(server.label());
                }
                group.get(next++).pending().settle(result);
            }
        }
    }

    private List<Sent> withVerb(Verb verb) {
        return outgoing.stream().filter(sent -> sent.command().verb() == verb).toList();
    }
}
