package dev.tsubu.examples.queue;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.tuplespace.Lease;
import dev.tsubu.tuplespace.LeaseLostException;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.LongStream;

/** Turns each {@code ("job", from, to)} into {@code ("result", from, primes)}, until the server goes away. */
public final class Worker {
    /** The variable that holds the Drip's URI. Unlike an argument, it does not show the token to other users. */
    static final String URI_VARIABLE = "QUEUE_URI";

    static final String SPACE = "primes";
    static final Template JOB = Template.of("job", Long.class, Long.class);

    private static final Duration LEASE = Duration.ofSeconds(5);

    private Worker() {}

    /** Works on the Drip that the environment variable {@code QUEUE_URI} names. */
    public static void main(String[] args) {
        String uri = System.getenv(URI_VARIABLE);
        if (uri == null) {
            System.err.println("worker: Set " + URI_VARIABLE + " to the URI of the queue's Drip");
            System.exit(2);
            return;
        }
        try (Drip drip = Drip.open(uri);
                TupleSpace space = TupleSpace.open(drip, SPACE)) {
            while (true) {
                space.take(JOB, LEASE, Duration.ofMinutes(1)).ifPresent(Worker::work);
            }
        } catch (DripException e) {
            System.err.println("worker: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void work(Lease job) {
        long from = (Long) job.tuple().get(1);
        long to = (Long) job.tuple().get(2);
        try {
            job.replace("result", from, countPrimes(from, to));
        } catch (LeaseLostException tooSlow) {
            // The job is back in the space, and only its next taker's result will count.
        }
    }

    private static long countPrimes(long from, long to) {
        return LongStream.range(from, to)
                .filter(n -> BigInteger.valueOf(n).isProbablePrime(40))
                .count();
    }
}
