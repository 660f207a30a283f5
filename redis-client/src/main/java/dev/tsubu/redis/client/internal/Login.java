package dev.tsubu.redis.client.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.PasswordAuthentication;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a new connection says first, and what kind of server it must find. */
final class Login {
    static final String NOT_REDIS = "it does not answer as Redis does";

    /** The kinds of server, each with the mode that it gives in reply to HELLO. */
    enum Role {
        STANDALONE("standalone"),
        /** What the sentinels named as the master, which may since have become a replica. */
        MASTER("standalone"),
        SHARD("cluster"),
        SENTINEL("sentinel");

        private final String mode;

        Role(String mode) {
            this.mode = mode;
        }
    }

    /** The server answered, and does not take these settings. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message);
        }
    }

    private final Role role;
    private final String standaloneScheme;
    private final @Nullable Supplier<PasswordAuthentication> credentials;
    private final int database;

    /**
     * Creates a login.
     *
     * @param standaloneScheme the URI's scheme without {@code -cluster} or {@code -sentinel}, for messages
     * @param credentials asked for each connection, or null if the server needs none
     */
    Login(Role role, String standaloneScheme, @Nullable Supplier<PasswordAuthentication> credentials, int database) {
        this.role = role;
        this.standaloneScheme = standaloneScheme;
        this.credentials = credentials;
        this.database = database;
    }

    /** Logs in. No caller's command is sent before this has succeeded, so none can reach the wrong database. */
    void perform(Connection connection, TimeLimit limit) throws IOException {
        if (!(ask(connection, hello(limit), limit) instanceof List<?> fields)) {
            throw new Refused(NOT_REDIS);
        }
        Map<String, String> server = new HashMap<>();
        for (int i = 1; i < fields.size(); i += 2) {
            if (fields.get(i) instanceof byte[] value) {
                server.put(Replies.text(fields.get(i - 1)), Replies.text(value));
            }
        }
        String mode = server.getOrDefault("mode", role.mode);
        if (!mode.equals(role.mode)) {
            throw new Refused("it runs in " + mode + " mode; use the scheme " + standaloneScheme
                    + (mode.equals("standalone") ? "" : "-" + mode) + "://");
        }
        if (role == Role.MASTER && !"master".equals(server.get("role"))) {
            throw new IOException("it is no longer the master");
        }
        if (server.containsKey("garnet_version")) {
            connection.markAsGarnet();
        }
        if (database != 0) {
            ask(connection, Command.control("SELECT", Integer.toString(database)), limit);
        }
    }

    private Command hello(TimeLimit limit) throws IOException {
        Supplier<PasswordAuthentication> supplier = credentials;
        if (supplier == null) {
            return Command.control("HELLO", "2");
        }
        // The application's supplier may fetch a token over the network.
        FutureTask<PasswordAuthentication> fetch = new FutureTask<>(() -> requireNonNull(supplier.get()));
        Background.start(fetch);
        try {
            PasswordAuthentication login = Background.await(fetch, limit);
            String user =
                    login.getUserName() == null || login.getUserName().isEmpty() ? "default" : login.getUserName();
            return Command.control("HELLO", "2", "AUTH", user, new String(login.getPassword()));
        } catch (ExecutionException e) {
            throw new IOException("the supplier of credentials failed", e);
        }
    }

    private static @Nullable Object ask(Connection connection, Command command, TimeLimit limit) throws IOException {
        connection.append(command);
        connection.flush(limit);
        Object reply = connection.read(limit, false);
        if (reply instanceof ErrorReply error) {
            throw switch (error.code()) {
                case "NOAUTH" -> new Refused("NOAUTH it needs a password");
                case "BUSY", "LOADING" -> new IOException(error.toString());
                default -> new Refused(error.toString());
            };
        }
        return reply;
    }
}
