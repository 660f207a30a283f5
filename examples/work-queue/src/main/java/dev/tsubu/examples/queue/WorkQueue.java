package dev.tsubu.examples.queue;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Counts primes with three worker processes, and kills one of them on the way to show that no job is lost. */
public final class WorkQueue {
    private static final int WORKERS = 3;
    private static final int JOBS = 20;
    private static final long JOB_SIZE = 5_000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private WorkQueue() {}

    /** Runs the example, with its Drip in the directory that the one argument names. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 1) {
            System.err.println("Usage: WorkQueue DIRECTORY");
            System.exit(2);
        }
        run(args[0], System.out);
    }

    static void run(String directory, PrintStream out) throws IOException, InterruptedException {
        String token = UUID.randomUUID().toString();
        List<Process> workers = new ArrayList<>();
        try (Drip drip = Drip.open("drip:" + directory);
                DripServer server = DripServer.start(drip, new InetSocketAddress("localhost", 0), token);
                TupleSpace space = TupleSpace.open(drip, Worker.SPACE)) {
            try {
                while (workers.size() < WORKERS) {
                    workers.add(startWorker("drip+http://:" + token + "@localhost:" + server.port() + "?timeout=30s"));
                }
                for (long from = 0; from < JOBS * JOB_SIZE; from += JOB_SIZE) {
                    space.write("job", from, from + JOB_SIZE);
                }
                out.println("There are " + collect(space, workers.get(0), out) + " primes below " + JOBS * JOB_SIZE);
            } finally {
                for (Process worker : workers) {
                    worker.destroyForcibly().waitFor();
                }
            }
            drip.compact(Drip.END, TupleSpace.compactionRule());
        }
    }

    private static long collect(TupleSpace space, Process victim, PrintStream out) {
        long primes = 0;
        for (int job = 0; job < JOBS; job++) {
            var result = space.take(Template.of("result", job * JOB_SIZE, Long.class), PATIENCE, PATIENCE)
                    .orElseThrow(() -> new IllegalStateException("No worker has answered for " + PATIENCE));
            primes += (Long) result.tuple().get(2);
            result.complete();
            if (job == JOBS / 4) {
                victim.destroyForcibly();
                out.println("Killed a worker; any job that it held returns when its lease runs out");
            }
        }
        return primes;
    }

    private static Process startWorker(String uri) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder worker =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Worker.class.getName());
        worker.environment().put(Worker.URI_VARIABLE, uri);
        return worker.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }
}
