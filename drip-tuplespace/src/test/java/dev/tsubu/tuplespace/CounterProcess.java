package dev.tsubu.tuplespace;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripServer;
import dev.tsubu.drip.DripUnavailableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The processes that {@link KilledCounterTest} kills: {@code serve DIR PORT} and {@code work PORT}. */
final class CounterProcess {
    static final Template COUNT = Template.of("count", Long.class);
    static final Duration LEASE = Duration.ofSeconds(1);

    private static final String TOKEN = "test-token";

    private CounterProcess() {}

    public static void main(String[] args) throws IOException {
        if (args[0].equals("serve")) {
            var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[2]));
            report("port "
                    + DripServer.start(Drip.open("drip:" + args[1]), address, TOKEN)
                            .port());
        } else {
            new Thread(() -> work(connect(Long.parseLong(args[1])))).start();
        }
        // The input ends when the test's JVM does.
        System.exit(System.in.read());
    }

    static Drip connect(long port) {
        return Drip.open("drip+http://:" + TOKEN + "@127.0.0.1:" + port + "?timeout=30s");
    }

    private static void work(Drip drip) {
        TupleSpace space = null;
        while (true) {
            try {
                space = space == null ? TupleSpace.open(drip, "counter") : space;
                space.take(COUNT, LEASE, Duration.ofMinutes(1)).ifPresent(CounterProcess::increment);
            } catch (DripUnavailableException | DripOutcomeUnknownException | LeaseLostException e) {
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    private static void increment(Lease lease) {
        long next = (Long) lease.tuple().get(1) + 1;
        report("sent " + next);
        lease.replace("count", next);
        report("acknowledged " + next);
    }

    // One write for the whole line, so that a kill cannot tear it.
    private static void report(String line) {
        System.out.print(line + "\n");
    }
}
