package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A loopback server of the text protocol's framing. In its strings, characters stand for bytes. */
abstract class FakeServer implements AutoCloseable {
    /** The reply that closes the connection instead. */
    static final String HANG_UP = "<hang up>";

    private static final Set<String> WITH_DATA = Set.of("set", "add", "cas");

    private final String scheme;
    private final ServerSocket listener;
    private final Set<String> verbsSeen = ConcurrentHashMap.newKeySet();

    FakeServer(String scheme) {
        this.scheme = scheme;
        try {
            listener = new ServerSocket(0, 100, Wire.LOOPBACK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::accept);
    }

    /** Returns the reply to one command; {@code data} is null unless the command stores. */
    abstract String reply(List<String> words, String data);

    /** Returns what is sent for the replies to commands that arrived together. */
    List<String> arrange(List<String> replies) {
        return replies;
    }

    final int port() {
        return listener.getLocalPort();
    }

    final String uri() {
        return uri(scheme);
    }

    final String uri(String otherScheme) {
        return otherScheme + "://127.0.0.1:" + port();
    }

    final Set<String> verbsSeen() {
        return verbsSeen;
    }

    static String value(String key, String data, String suffix) {
        return "VALUE " + key + " 0 " + data.length() + suffix + "\r\n" + data + "\r\n";
    }

    @Override
    public final void close() throws IOException {
        listener.close();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                inBackground(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(socket.getInputStream());
            while (true) {
                List<String> replies = new ArrayList<>();
                do {
                    replies.add(next(in));
                } while (in.available() > 0);
                for (String reply : arrange(replies)) {
                    if (reply.equals(HANG_UP)) {
                        return;
                    }
                    socket.getOutputStream().write(reply.getBytes(ISO_8859_1));
                }
            }
        } catch (IOException gone) {
            // The client has hung up.
        }
    }

    private String next(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new IOException("End of input");
            }
            line.append((char) b);
        }
        List<String> words = List.of(line.substring(0, line.length() - 1).split(" ", -1));
        verbsSeen.add(words.get(0));
        String data = null;
        if (WITH_DATA.contains(words.get(0))) {
            data = new String(in.readNBytes(Integer.parseInt(words.get(4))), ISO_8859_1);
            in.skipNBytes(2);
        }
        synchronized (this) {
            return reply(words, data);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "fake-server");
        thread.setDaemon(true);
        thread.start();
    }
}
