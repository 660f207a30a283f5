package dev.tsubu.cli.drip;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.UriVariables;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.drip.Compactor;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.driver.drip.internal.DripDriverProvider;
import dev.tsubu.driver.drip.internal.Keep;
import dev.tsubu.spi.StoreUri;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip serve}. */
@Command(
        name = "serve",
        description = {
            "Serves a Drip over HTTP until it is stopped, and prints its URI.",
            "",
            "The token is the environment variable " + ServeCommand.TOKEN + ". Without that, one is generated and"
                    + " printed in the URI. The other commands read the same variable.",
            "",
            "With keep=30d in the URI, it compacts what is older by itself. It exits with 4 if it runs out of memory"
                    + " or its disk fails, so that it can be started again.",
            ""
        },
        footer = """

                Examples:
                  tsubu drip serve data
                  tsubu drip serve 'drip:data?keep=30d'
                  TSUBU_DRIP_TOKEN=$(cat token) tsubu drip serve data --port 8000""")
final class ServeCommand implements Action {
    static final String TOKEN = UriVariables.DRIP_TOKEN;

    @Parameters(
            paramLabel = "DRIP",
            description = "A directory, which is created if it is missing, or the URI of a Drip.")
    String place = "";

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen; ${DEFAULT-VALUE} by default.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "${DEFAULT-VALUE} by default; 0 takes a free one.")
    int port = 7370;

    @Override
    public Exit run(Console console) {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new Failure(Exit.USAGE, "The host '" + host + "' has no address");
        }
        String given = console.variable(TOKEN);
        String token = given == null ? generatedToken() : given.strip();
        if (!token.matches("[!-~]+")) {
            throw new Failure(Exit.USAGE, TOKEN + " must be visible ASCII characters with no space, at least one");
        }
        StoreUri uri = StoreUri.parse(DripPlace.uriOf(place));
        Keep keep = Keep.of(uri);
        CountDownLatch stopping = new CountDownLatch(1);
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        // The JVM halts when its hooks end, so this one waits for the Drip's clean close.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping.countDown();
            closed.join();
        }));
        try (OutOfHeap outOfHeap = OutOfHeap.endsTheProcess();
                Drip drip = DripDriverProvider.openDrip(uri, option -> true);
                Compactor compactor = keep.start(drip, Clock.systemUTC())) {
            compactor.warnTo((message, cause) -> {
                outOfHeap.check(cause);
                console.note("Warning: " + message);
            });
            // The Drip is closed before the compactor, which cuts a compaction short.
            try (drip;
                    DripServer server = DripServer.start(drip, address, token)) {
                if (!address.getAddress().isLoopbackAddress()) {
                    console.note(
                            "Warning: this is plain HTTP beyond loopback. Put TLS in front, or the token can be read.");
                }
                announce(given == null ? token : "${" + TOKEN + "}", server.port(), console);
                awaitStop(stopping, drip, DripPlace.directoryOf(uri) != null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closed.complete(true);
        }
        return Exit.OK;
    }

    private void announce(String shownToken, int actualPort, Console console) {
        String shownHost = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        console.note("Serving until stopped. Clients open:");
        console.print("drip+http://:" + shownToken + "@" + shownHost + ":" + actualPort);
        console.flush();
    }

    private static void awaitStop(CountDownLatch stopping, Drip drip, boolean isDirectory) throws InterruptedException {
        while (!stopping.await(1, TimeUnit.SECONDS)) {
            if (isDirectory) {
                // After a failed write a directory takes no more until it is opened again, and a wait on it throws.
                drip.poll(Drip.END, 1, Duration.ofMillis(1));
            }
        }
    }

    private static String generatedToken() {
        byte[] bytes = new byte[20];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
