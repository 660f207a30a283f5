package dev.tsubu.testkit;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real server on a free loopback port, with a temporary directory of its own. Thread-safe.
 *
 * <p>The program comes from the PATH, else from Docker through Testcontainers; with neither, starting throws. A server
 * accepts connections by the time it is returned, and never outlives the JVM.
 */
public final class TestServer implements AutoCloseable {
    private static final String CONFIG = "server.conf";

    private final String scheme;
    private final int port;
    private final List<String> command;
    private final Path directory;
    private @Nullable ServerProcess process;

    private TestServer(String scheme, int port, String config, List<String> command) {
        this.scheme = scheme;
        this.port = port;
        this.command = command;
        try {
            directory = Files.createTempDirectory("tsubu-" + scheme);
            Files.writeString(directory.resolve(CONFIG), config);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts memcached, with further command-line arguments such as {@code "-m", "256"}. */
    public static TestServer memcached(String... flags) {
        int port = Loopback.freePort();
        // Root must name a user; for anyone else -u does nothing.
        String command = "memcached -l " + Loopback.HOST + " -p " + port + " -U 0 -t 2 -u nobody";
        return launch("memcached", port, "", command, flags);
    }

    /** Starts Redis, which saves nothing, with further command-line arguments such as {@code "--maxmemory", "1mb"}. */
    public static TestServer redis(String... flags) {
        return redis(Loopback.freePort(), "save \"\"\nrepl-diskless-sync-delay 0\n", flags);
    }

    static TestServer redis(int port, String config, String... flags) {
        String address = "bind " + Loopback.HOST + "\nport " + port + "\n";
        return launch("redis", port, address + config, "redis-server " + CONFIG, flags);
    }

    /** Starts twemproxy in front of memcached servers, which it never ejects. Closing it leaves them running. */
    public static TestServer twemproxy(TestServer... backends) {
        int port = Loopback.freePort();
        String servers = IntStream.range(0, backends.length)
                .mapToObj(i -> "    - " + Loopback.hostAndPort(backends[i].port) + ":1 node" + i + "\n")
                .collect(joining());
        String config = "pool:\n  listen: " + Loopback.hostAndPort(port)
                + "\n  hash: md5\n  distribution: ketama\n  auto_eject_hosts: false\n  servers:\n" + servers;
        String command = "nutcracker -c " + CONFIG + " -a " + Loopback.HOST + " -s " + Loopback.freePort();
        return launch("memcached", port, config, command);
    }

    private static TestServer launch(String scheme, int port, String config, String command, String... flags) {
        List<String> words =
                Stream.concat(Stream.of(command.split(" ")), Stream.of(flags)).toList();
        TestServer server = new TestServer(scheme, port, config, words);
        try {
            server.start();
        } catch (RuntimeException | AssertionError e) {
            server.close();
            throw e;
        }
        return server;
    }

    /** Returns a free port for a server's flags, such as {@code --tls-port}. Its cluster bus port is free too. */
    public static int freePort() {
        return Loopback.freePort();
    }

    /** Returns the port on 127.0.0.1, which never changes. */
    public int port() {
        return port;
    }

    /** Returns the URI with no options, such as {@code redis://127.0.0.1:12345}. */
    public String uri() {
        return scheme + "://" + Loopback.hostAndPort(port);
    }

    /** Ends the server as a crash would, frozen or not, and returns once it is gone. Does nothing if it is down. */
    public synchronized void kill() {
        try {
            if (process != null) {
                process.kill();
                process = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the server again, on the same port and directory. Does nothing if it is running. */
    public synchronized void start() {
        if (process != null && process.isAlive()) {
            return;
        }
        try {
            ServerProcess started = ServerProcess.start(command, directory);
            process = started;
            Await.until(command.get(0) + " listens", () -> !started.isAlive() || Loopback.listens(port));
            if (!started.isAlive()) {
                throw new IllegalStateException(command.get(0) + " did not start:\n" + started.output());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the running server in its tracks: connections stay open and new ones are accepted, but nothing answers. */
    public void freeze() {
        signal("STOP");
    }

    /** Lets a frozen server carry on, beginning with the requests that reached it meanwhile. */
    public void thaw() {
        signal("CONT");
    }

    /** Kills the server and deletes its directory. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        kill();
        if (Files.exists(directory)) {
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    String scheme() {
        return scheme;
    }

    private synchronized void signal(String name) {
        if (process == null) {
            throw new IllegalStateException(command.get(0) + " is not running");
        }
        try {
            process.signal(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
