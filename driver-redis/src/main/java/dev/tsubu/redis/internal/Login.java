package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/** What a new connection says first, and what kind of server it must find. */
final class Login {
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

    private final Role role;
    private final String user;
    private final @Nullable String password;
    private final int database;
    private final @Nullable SSLContext tls;

    Login(Role role, @Nullable String user, @Nullable String password, int database, @Nullable SSLContext tls) {
        this.role = role;
        this.user = user == null ? "default" : user;
        this.password = password;
        this.database = database;
        this.tls = tls;
    }

    @Nullable
    SSLContext tls() {
        return tls;
    }

    /** Logs in. No caller's command is sent before this has succeeded, so none can reach the wrong database. */
    void perform(Connection connection, Deadline deadline) throws IOException {
        Command hello = password == null
                ? Command.control("HELLO", "2")
                : Command.control("HELLO", "2", "AUTH", user, password);
        if (!(ask(connection, hello, deadline) instanceof List<?> fields)) {
            throw new IOException("it does not answer as Redis does");
        }
        Map<String, String> server = new HashMap<>();
        for (int i = 1; i < fields.size(); i += 2) {
            if (fields.get(i) instanceof byte[] value) {
                server.put(Replies.text(fields.get(i - 1)), Replies.text(value));
            }
        }
        String mode = server.getOrDefault("mode", role.mode);
        if (!mode.equals(role.mode)) {
            throw new IOException("it runs in " + mode + " mode; use the scheme " + (tls == null ? "redis" : "rediss")
                    + (mode.equals("standalone") ? "" : "-" + mode) + "://");
        }
        if (role == Role.MASTER && !"master".equals(server.get("role"))) {
            throw new IOException("it is no longer the master");
        }
        if (database != 0) {
            ask(connection, Command.control("SELECT", Integer.toString(database)), deadline);
        }
    }

    private static @Nullable Object ask(Connection connection, Command command, Deadline deadline) throws IOException {
        connection.append(command);
        connection.flush(deadline);
        Object reply = connection.read(deadline, false);
        if (reply instanceof JedisDataException error) {
            throw new IOException(
                    Replies.isError(error, "NOAUTH") ? "NOAUTH it needs a password" : Replies.describe(error));
        }
        return reply;
    }
}
