package dev.tsubu.redis.client.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection outside the pools, on which pushes may come between the replies. For one thread; any may close it. */
final class TrackingConnection {
    /** A server that is silent for this long may have lost the connection without a word. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(5);
    /** The errors of a server that cannot serve reads now, but may later. */
    private static final Set<String> PASSING = Set.of("BUSY", "CLUSTERDOWN", "LOADING", "MASTERDOWN");

    private final Node node;
    private final Connection connection;
    private final Consumer<Push> pushes;

    TrackingConnection(Node node, Consumer<Push> pushes) {
        this.node = node;
        this.connection = node.newConnection(Spinner.NONE);
        this.pushes = pushes;
    }

    void open() throws IOException {
        node.open(connection, TimeLimit.after(ANSWER_TIMEOUT));
    }

    /** Sends commands together, and returns the reply or the {@link ErrorReply} of each, unless the error will pass. */
    List<@Nullable Object> askAll(List<Command> commands) throws IOException {
        TimeLimit limit = TimeLimit.after(ANSWER_TIMEOUT);
        for (Command command : commands) {
            connection.append(command);
        }
        connection.flush(limit);
        List<@Nullable Object> replies = new ArrayList<>();
        while (replies.size() < commands.size()) {
            Object reply = connection.read(limit, false);
            if (reply instanceof Push push) {
                pushes.accept(push);
            } else if (reply instanceof ErrorReply error && PASSING.contains(error.code())) {
                throw new IOException(error.toString());
            } else {
                replies.add(reply);
            }
        }
        return replies;
    }

    @Nullable
    Object ask(Command command) throws IOException {
        return askAll(List.of(command)).get(0);
    }

    /** Takes pushes for some time. */
    void listen(TimeLimit limit) throws IOException {
        try {
            while (!GaveUp.isDue(limit)) {
                if (!(connection.read(limit, true) instanceof Push push)) {
                    throw new IOException(Login.NOT_REDIS);
                }
                pushes.accept(push);
            }
        } catch (GaveUp timeIsUp) {
            // The next read goes on with a push that has come in part.
        }
    }

    void close() {
        connection.close();
    }

    /** Returns a reply, or throws if it is an error. */
    static @Nullable Object accepted(String command, @Nullable Object reply) throws Login.Refused {
        if (reply instanceof ErrorReply error) {
            throw new Login.Refused("it answers " + command + " with " + error);
        }
        return reply;
    }

    /** Returns the line with some start in a reply to INFO, or an empty one if it has none or is an error. */
    static String infoLine(@Nullable Object reply, String start) {
        return reply instanceof byte[]
                ? Replies.text(reply)
                        .lines()
                        .filter(line -> line.startsWith(start))
                        .findFirst()
                        .orElse("")
                : "";
    }
}
