package dev.tsubu.bench.drip;

import com.sun.net.httpserver.HttpServer;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Load;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;

/**
 * Calls to a served Drip beside a bare round trip: the JDK's client posts as many bytes to the JDK's server, which
 * echoes them on its dispatcher thread. The Drip has {@code sync=os}, so that the disk is no part of the figures.
 */
public final class HttpCalls implements Suite {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final byte[] value = new byte[100];

    @Override
    public void run(Bench bench) throws Exception {
        new Random(1).nextBytes(value);
        try (Drip local = Drip.open("drip:" + bench.directory() + "?sync=os");
                DripServer server = DripServer.start(local, LOOPBACK, "token");
                Drip remote = Drip.open("drip+http://:token@127.0.0.1:" + server.port() + "?timeout=30s")) {
            // Made second, so that it has the nodelay setting that DripServer makes.
            HttpServer echo = echoServer();
            try {
                compare(bench, remote, bareCall(echo.getAddress().getPort()));
            } finally {
                echo.stop(0);
            }
        }
    }

    private void compare(Bench bench, Drip remote, Load.Call bare) throws Exception {
        long key = remote.write(value, "first");
        Load.Call write = n -> Bench.check(remote.write(value, "tag") > key, "The key did not rise");
        Load.Call fetch =
                n -> Bench.check(Arrays.equals(remote.fetch(key).orElseThrow().value(), value), "Wrong value");
        Load.Call read = n ->
                Bench.check(remote.pollTag(0, "first", 1, Duration.ofSeconds(1)).size() == 1, "No entry");
        // The JDK's client takes thousands of calls to be compiled.
        for (int n = 0; n < bench.size(5_000, 3_000, 1); n++) {
            bare.make(n);
            write.make(n);
        }
        compare(bench, "write", 1, write, bare);
        compare(bench, "fetch", 1, fetch, bare);
        compare(bench, "blocking read", 1, read, bare);
        compare(bench, "write", 16, write, bare);

        double[] millis = new double[bench.size(10_000, 3_000, 10)];
        for (int n = 0; n < millis.length; n++) {
            long start = System.nanoTime();
            (n % 2 == 0 ? write : fetch).make(n);
            millis[n] = 1e3 * Bench.secondsSince(start);
        }
        Arrays.sort(millis);
        bench.figure("HTTP call, 99th percentile", Unit.MILLISECONDS, millis[millis.length * 99 / 100]);
        bench.figure("HTTP call, slowest", Unit.MILLISECONDS, millis[millis.length - 1]);
    }

    private static void compare(Bench bench, String call, int threads, Load.Call drip, Load.Call bare)
            throws Exception {
        String work = "HTTP " + call + ", " + threads + (threads == 1 ? " thread" : " threads");
        bench.compare(work, Unit.PER_SECOND, "Drip", bench.load(threads, drip))
                .against("bare HTTP", bench.load(threads, bare))
                .run();
    }

    private Load.Call bareCall(int port) {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/"))
                .POST(BodyPublishers.ofByteArray(value))
                .build();
        return n -> Bench.check(
                Arrays.equals(client.send(request, BodyHandlers.ofByteArray()).body(), value), "Wrong echo");
    }

    private static HttpServer echoServer() throws IOException {
        HttpServer server = HttpServer.create(LOOPBACK, 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        return server;
    }
}
